// The puzzle that is being written, which is kept between visits.

import { confirm } from "../parts/controls.js";
import { recall, remember } from "../parts/storage.js";

export const draft = () => recall("draft");

/** @param {string} text */
export const keepDraft = (text) => remember("draft", text);

/**
 * Notes that this text is safe elsewhere, so that losing the draft would lose nothing.
 * @param {string} text
 */
export const markSafe = (text) => remember("safe-draft", text);

/**
 * Makes this the draft, unless the writer would rather keep unsaved work.
 * @param {string} text
 */
export async function adoptDraft(text) {
  const unsaved = draft()?.trim() && draft() !== recall("safe-draft") && draft() !== text;
  const warning = "The puzzle that you were writing has changes that are not saved to a file.";
  if (unsaved && !(await confirm("Replace your draft?", warning, "Replace it"))) return false;
  keepDraft(text);
  markSafe(text);
  return true;
}

// The page on which a puzzle is written.

import { Latest, complaint, core, wording } from "../core.js";
import { CodeField } from "../parts/code-field.js";
import { button, dialog, enable, menu } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { base64Of, downloadPuzzle } from "../parts/files.js";
import { header } from "../parts/header.js";
import { adoptDraft, draft, keepDraft, markSafe } from "./draft.js";
import { teacherItems } from "./exports.js";
import { Study } from "./study.js";

/** @typedef {import("../protocol.js").Fault} Fault */

/** @param {string} kind */
const starter = async (kind) => /** @type {string} */ ((await core({ ask: "starter", text: kind })).text);

class Editor {
  /** @type {import("./exports.js").Subject | null} */
  #subject = null;
  #faults = h("ul", { class: "faults", "aria-label": "Errors", "aria-live": "polite" });
  #play = button("Play", () => this.#attempt(() => this.#playIt()), { icon: "play", look: "main shy" });
  field = new CodeField((text) => this.#read(text));

  /** @param {AbortSignal} life */
  constructor(life) {
    this.reading = new Latest(life);
    this.study = new Study(life);
    const writing = h(
      "section",
      { class: "writing", "aria-label": "Text" },
      this.field.element,
      this.#faults,
    );
    this.element = h(
      "div",
      { class: "page editing" },
      header("Write a puzzle", true, ...this.#controls()),
      h("main", { class: "editor" }, writing, this.study.element),
    );
  }

  #controls() {
    const picker = h("input", { type: "file", hidden: true });
    picker.addEventListener("change", () => this.#attempt(() => this.#open(picker)));
    const starters = ["arrange", "pair", "deal"].map((kind) =>
      button(`New ${kind} puzzle`, () => this.#attempt(async () => this.#adopt(await starter(kind))), {
        look: "quiet",
      }),
    );
    return [
      menu("New", "add", starters),
      button("Open", () => picker.click(), { icon: "open", look: "quiet shy" }),
      picker,
      button("Save", () => this.#save(), { icon: "save", look: "quiet shy" }),
      menu(
        "Menu",
        "more",
        teacherItems(() => this.#subject),
      ),
      this.#play,
    ];
  }

  /** @param {() => Promise<void>} job */
  #attempt(job) {
    job().catch((error) => dialog("That did not work", h("p", {}, complaint(error))));
  }

  /** @param {string} text */
  async #adopt(text) {
    if (await adoptDraft(text)) this.field.replace(text);
  }

  /** @param {HTMLInputElement} picker */
  async #open(picker) {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) await this.#adopt((await core({ ask: "decode", text: await base64Of(file) })).text);
  }

  #save() {
    downloadPuzzle(this.field.area.value, this.#subject?.setup.title ?? "draft");
    markSafe(this.field.area.value);
  }

  async #playIt() {
    location.hash = (await core({ ask: "share", puzzle: { text: this.field.area.value } })).full;
  }

  /** @param {string} text */
  async #read(text) {
    keepDraft(text);
    this.study.expire();
    const signal = this.reading.start();
    // Reading is quick, and stopping a worker is not, so a stale answer is just left unused.
    /** @type {{stretches: import("../protocol.js").Stretch[], faults: Fault[], setup: import("../protocol.js").Setup | null}} */
    const { stretches, faults, setup } = await core({ ask: "read", text }).catch((error) => ({
      stretches: [],
      faults: [{ message: complaint(error), from: 0, to: 0, class: "fault", line: null }],
      setup: null,
    }));
    if (signal.aborted) return;
    this.field.paint([...stretches, ...faults]);
    this.field.area.setAttribute("aria-invalid", String(faults.length > 0));
    fill(this.#faults, ...faults.map((fault) => this.#faultItem(fault)));
    this.#subject = setup && { source: { text }, setup };
    enable(this.#play, setup !== null);
    if (faults.length === 0) this.study.show(text, setup);
  }

  /** @param {Fault} fault */
  #faultItem(fault) {
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", onclick: () => this.field.select(fault.from, fault.to) },
        wording(fault),
      ),
    );
  }
}

/** @param {AbortSignal} life */
export async function editorPage(life) {
  if (draft() === null) await adoptDraft(await starter("arrange"));
  const editor = new Editor(life);
  editor.field.replace(draft() ?? "");
  document.title = "Write a puzzle – Bocardo";
  return editor.element;
}

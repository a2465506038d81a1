// What is special to the static site: its mark, its files, its core and its service worker.

import { WorkerPool } from "./workers.js";

/** Whether this page is the one that `cargo xtask site` builds. */
export function runsOnSite() {
  return document.querySelector('meta[name="bocardo-site"]') !== null;
}

/**
 * One of the site's own files.
 * @param {string} name
 * @returns {Promise<Response>}
 */
export async function fetchFile(name) {
  const response = await fetch(name).catch(() => null);
  if (!response?.ok) throw new Error(`Part of Bocardo (${name}) did not load. Are you online?`);
  return response;
}

/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();

/** @param {string} name */
function bytesOfFile(name) {
  const bytes = downloads.get(name) ?? fetchFile(name).then((response) => response.arrayBuffer());
  downloads.set(name, bytes);
  bytes.catch(() => downloads.delete(name));
  return bytes;
}

/**
 * @param {string} script
 * @param {string[]} parts The files of its WebAssembly.
 */
export function poolOf(script, parts) {
  return new WorkerPool(script, () => Promise.all(parts.map(bytesOfFile)));
}

export const CORE_PARTS = ["core.wasm", "solver.wasm"];

/** A core that reads puzzles and judges moves as soon as its first part has arrived. */
export class SiteCore {
  #first = poolOf("core.js", CORE_PARTS.slice(0, 1));
  #whole = poolOf("core.js", CORE_PARTS);
  #hasSolver = false;

  constructor() {
    // If this fails, the next request tries again and says what is wrong.
    this.#load().catch(() => {});
  }

  /** One thing at a time, so that on a slow line the first part is not held up. */
  async #load() {
    await this.#first.warm();
    await this.#whole.warm();
    await registerServiceWorker();
  }

  /**
   * @param {string} request
   * @param {import("./index.js").AskOptions} options
   */
  async ask(request, options) {
    if (!this.#hasSolver) {
      try {
        return await this.#first.ask(request, options);
      } catch {
        // The first part traps where it needs the solver. Any other failure will come again.
        options.signal?.throwIfAborted();
        await this.#whole.warm();
        this.#hasSolver = true;
        this.#first.rest();
      }
    }
    return this.#whole.ask(request, options);
  }
}

/** Makes the site work offline from now on, where the browser allows that. */
async function registerServiceWorker() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Plain HTTP and some private windows have no service workers. The site still works online.
  }
}

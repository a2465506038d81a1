// One game in progress: sends the player's actions to the core, in order, and saves what comes back.

import { Latest, core } from "../core.js";
import { gameKey, recall, remember } from "../parts/storage.js";

/** @typedef {import("../protocol.js").Action} Action */
/** @typedef {import("../protocol.js").View} View */
/** @typedef {import("../protocol.js").Turn} Turn */
/** @typedef {Action | ((view: View) => Action)} Intent worked out when its turn comes */

/**
 * What a table may do.
 * @typedef {object} Hand
 * @property {(intent: Intent, spoken: string) => void} move something that is answered at once
 * @property {(action: Action) => void} ask something that takes thought, and can be stopped
 * @property {() => boolean} interrupt ends any demonstration; true if the cards were part of one
 * @property {AbortSignal} life
 */

/**
 * What each kind of puzzle provides.
 * @typedef {object} Table
 * @property {HTMLElement} element
 * @property {import("../parts/dom.js").Child[]} tools
 * @property {(view: View, marks: import("../protocol.js").Marks) => void} show
 * @property {(before: View, now: View) => string[]} changes in words, for a screen reader
 */

export class Session {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #thought;
  #key;
  /** How many actions have not been answered yet. */
  waiting = 0;

  /**
   * @param {import("../protocol.js").Source} source
   * @param {AbortSignal} life
   */
  constructor({ text, set = [], pupil = false }, life) {
    this.source = { text, set, pupil };
    this.#key = gameKey(this.source);
    this.#thought = new Latest(life);
    this.game = recall(this.#key);
    this.view = /** @type {View} */ ({});
  }

  /**
   * Any action stops a slow one that is still under way.
   * @param {Intent} intent
   * @param {boolean} slow
   * @returns {Promise<Turn>}
   */
  act(intent, slow) {
    const signal = this.#thought.start();
    this.waiting++;
    const turn = this.#queue
      .then(() => this.#send(intent, slow ? { signal } : {}))
      .finally(() => this.waiting--);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  stop() {
    this.#thought.stop();
  }

  /**
   * @param {Intent} intent
   * @param {{signal?: AbortSignal}} options
   */
  async #send(intent, options) {
    options.signal?.throwIfAborted();
    const action = typeof intent === "function" ? intent(this.view) : intent;
    /** @type {Turn} */
    const turn = await this.read("play", { action }, options);
    this.game = turn.game;
    this.view = turn.view;
    // Merely looking must not overwrite a game that a later release saved.
    if (action !== "open") remember(this.#key, turn.game);
    return turn;
  }

  /**
   * Asks about the game as it stands.
   * @param {string} ask
   * @param {object} details
   * @param {Parameters<typeof core>[1]} [options]
   */
  read(ask, details, options) {
    // Another tab may have played on, and its finds must not be lost.
    const saved = recall(this.#key);
    return core({ ask, puzzle: this.source, game: saved ?? this.game, ...details }, options);
  }
}

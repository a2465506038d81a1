// What the browser keeps between visits. Where storage is blocked or full, memory stands in.

const PREFIX = "bocardo:";

/** @type {Map<string, string>} what could not be stored */
const unsaved = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Where the game of this puzzle is kept: under its 64-bit FNV-1a hash, which must never change.
 * @param {import("../protocol.js").Source} source
 */
export function gameKey({ text, set, pupil }) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify([text, set ?? [], pupil ?? false]))) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return `game:${hash.toString(16)}`;
}

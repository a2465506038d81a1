// The inside of a worker: a classic script, which the site's build puts after wasm-bindgen's glue.
// The first message brings the WebAssembly, with or without its solver, and each later one a
// request. `xtask/src/split.rs` tells how the two parts were cut.

/* global wasm_bindgen */

/** @type {Promise<unknown> | undefined} */
let started;

Object.assign(self, {
  /**
   * Called by the core during a long job.
   * @param {string} progress
   */
  reportProgress: (progress) => self.postMessage({ progress }),
});

self.addEventListener("message", async ({ data }) => {
  if (data.wasm) {
    started = start(data.wasm);
    return;
  }
  try {
    await started;
    self.postMessage({ answer: wasm_bindgen.respond(data.request) });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
});

/** @param {import("./workers.js").Wasm} parts */
async function start([core, solver]) {
  const wasm = solver ? mended(new Uint8Array(core), new Uint8Array(solver)) : core;
  await wasm_bindgen({ module_or_path: wasm });
}

const HEADER_BYTES = 8;
const CODE_SECTION = 10;

/** Reads WebAssembly's numbers, which have seven bits to a byte, and its counted runs of bytes. */
class Cursor {
  /**
   * @param {Uint8Array<ArrayBuffer>} bytes
   * @param {number} at
   */
  constructor(bytes, at) {
    this.bytes = bytes;
    this.at = at;
  }

  /** @returns {number} */
  number() {
    if (this.at >= this.bytes.length) throw new Error("the WebAssembly was cut short");
    const byte = this.bytes[this.at++];
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  run() {
    const length = this.number();
    this.at += length;
    return this.bytes.subarray(this.at - length, this.at);
  }
}

/**
 * @param {number} number
 * @returns {number[]}
 */
function encoded(number) {
  return number < 128 ? [number] : [128 + (number % 128), ...encoded(number >>> 7)];
}

/**
 * The module with the solver's functions put back.
 * @param {Uint8Array<ArrayBuffer>} core
 * @param {Uint8Array<ArrayBuffer>} solver
 */
function mended(core, solver) {
  const sections = new Cursor(core, HEADER_BYTES);
  while (sections.number() !== CODE_SECTION) sections.run();
  const before = core.subarray(0, sections.at);
  const code = new Cursor(sections.run(), 0);
  const bodies = Array.from({ length: code.number() }, () => code.run());

  const missing = new Cursor(new Cursor(solver, HEADER_BYTES + 1).run(), 0);
  missing.run(); // The section's name.
  while (missing.at < missing.bytes.length) bodies[missing.number()] = missing.run();

  const pieces = [encoded(bodies.length), ...bodies.flatMap((body) => [encoded(body.length), body])];
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return joined([before, encoded(length), ...pieces, core.subarray(sections.at)]);
}

/** @param {ArrayLike<number>[]} pieces */
function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole.buffer;
}

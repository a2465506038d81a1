// The transport to `bocardo play`. A reply is lines of JSON: progress reports, then the answer.
// Hanging up is what tells the server to stop.

/** @typedef {import("./index.js").ServedPuzzle} ServedPuzzle */

const POLL_MILLISECONDS = 700;
const PROGRESS_LINE = '{"progress":';
const GONE = "Bocardo is not answering. Is `bocardo play` still running?";

/**
 * @param {string} request
 * @param {import("./index.js").AskOptions} options
 * @returns {Promise<string>}
 */
export async function askServer(request, { signal, onProgress }) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch("api", { method: "POST", headers, body: request, signal });
    if (!response.ok || !response.body) throw new Error(await response.text());
    let answer;
    for await (const line of lines(response.body)) {
      if (line.startsWith(PROGRESS_LINE)) onProgress?.(JSON.parse(line).progress);
      else answer = line;
    }
    if (answer === undefined) throw new Error(GONE);
    return answer;
  } catch (error) {
    // A browser reports every network failure as a TypeError, in words that help nobody.
    throw error instanceof TypeError ? new Error(GONE, { cause: error }) : error;
  }
}

/**
 * @param {ReadableStream<Uint8Array>} body
 * @returns {AsyncGenerator<string>}
 */
async function* lines(body) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const pieces = decoder.decode(chunk.value, { stream: true }).split("\n");
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop() ?? "";
    yield* pieces;
  }
}

/** @type {Promise<ServedPuzzle | null> | undefined} */
let latest;

/** @returns {Promise<ServedPuzzle | null>} */
async function readPuzzle() {
  const response = await fetch("puzzle");
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** @returns {Promise<ServedPuzzle | null>} */
export function fetchServedPuzzle() {
  latest ??= readPuzzle();
  return latest;
}

/** @param {(puzzle: ServedPuzzle) => void} onEdit */
export async function pollServedPuzzle(onEdit) {
  let known = await fetchServedPuzzle();
  while (known) {
    await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
    if (document.hidden) continue;
    // The server may be restarting: the last text stands until it answers again.
    const puzzle = await readPuzzle().catch(() => null);
    if (puzzle && puzzle.text !== known.text) {
      known = puzzle;
      latest = Promise.resolve(puzzle);
      onEdit(puzzle);
    }
  }
}

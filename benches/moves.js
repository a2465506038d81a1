// How long the browser app takes to answer a move, from the press until the table is up to date.
//
//   node benches/moves.js site      needs `cargo xtask site`
//   node benches/moves.js server    uses the program named by BOCARDO_BINARY

import { chromium } from "@playwright/test";

import config from "../playwright.config.js";
import { startProgram, startSite } from "../tests/browser/servers.js";

const PUZZLES = ["t", "bocardo-pairs", "polka-dot"];
const MOVES = 100;

/**
 * Runs in the page: touches cards and places in a fixed order, and times each touch that is a move.
 * @param {number} moves
 */
async function timeMoves(moves) {
  const game = /** @type {HTMLElement} */ (document.querySelector("main"));
  const spots = /** @type {HTMLElement[]} */ ([...game.querySelectorAll(".spot")]);
  const times = [];
  for (let touch = 0; times.length < moves; touch++) {
    const start = performance.now();
    spots[(touch * 7 + (touch >> 3)) % spots.length].click();
    if (game.ariaBusy !== "true") continue;
    await new Promise((done) => new MutationObserver(done).observe(game, { attributeFilter: ["aria-busy"] }));
    game.getBoundingClientRect();
    times.push(performance.now() - start);
    do await new Promise(requestAnimationFrame);
    while (game.ariaBusy === "true");
  }
  return times.sort((a, b) => a - b);
}

const server = await (process.argv[2] === "site" ? startSite() : startProgram());
const browser = await chromium.launch(config.use?.launchOptions);
try {
  for (const name of PUZZLES) {
    const page = await browser.newPage({ reducedMotion: "reduce" });
    await page.goto(`${server.address}#play/${name}`);
    await page.locator('main:not([aria-busy="true"])').waitFor();
    const times = await page.evaluate(timeMoves, MOVES);
    const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(share * MOVES)].toFixed(0));
    console.log(`${name}: median ${median} ms, 95th percentile ${slow} ms`);
    await page.close();
  }
} finally {
  await browser.close();
  server.stop();
}

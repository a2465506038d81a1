// Drawings that show which cards belong together, in hundredths of a card's width.

import { svg } from "../parts/dom.js";

/** @typedef {import("../protocol.js").Point} Point */

/** Cards whose centres are no further apart than this, in card widths, lie side by side. */
const BESIDE = 1.55;
/** Leaves felt between one group and the next. */
const INSET = 0.03;

/**
 * A line through some cards, bowed where it would run over others.
 * @param {Point[]} points
 * @param {string} look
 */
export function band(points, look) {
  const sorted = points
    .map(({ x, y }) => ({ x: 100 * x, y: 100 * y }))
    .sort((a, b) => a.x - b.x || a.y - b.y);
  const stretches = sorted.slice(1).map((to, index) => {
    const from = sorted[index];
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const bow = length > 100 * BESIDE ? 125 / length : 0;
    const [x, y] = [(from.x + to.x) / 2 + bow * (to.y - from.y), (from.y + to.y) / 2 - bow * (to.x - from.x)];
    return `Q${x} ${y} ${to.x} ${to.y}`;
  });
  return svg("path", { class: look, d: `M${sorted[0].x} ${sorted[0].y}${stretches.join("")}` });
}

/**
 * A mat under each card of a group; those side by side share one, like a domino.
 * @param {Point[]} points
 * @param {number} height of a card
 */
export function mats(points, height) {
  /** @type {(one: Point, other: Point) => SVGElement} */
  const mat = (one, other) =>
    svg("rect", {
      class: "mat",
      x: 100 * (Math.min(one.x, other.x) - 0.5 + INSET),
      y: 100 * (Math.min(one.y, other.y) - height / 2 + INSET),
      width: 100 * (Math.abs(one.x - other.x) + 1 - 2 * INSET),
      height: 100 * (Math.abs(one.y - other.y) + height - 2 * INSET),
      rx: 15,
    });
  /** @type {(one: Point, other: Point) => boolean} */
  const beside = (one, other) => Math.abs(one.x - other.x) + Math.abs(one.y - other.y) <= BESIDE;
  return points.flatMap((one, index) =>
    points
      .slice(index)
      .filter((other) => beside(one, other))
      .map((other) => mat(one, other)),
  );
}

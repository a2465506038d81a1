// The table of an arrange puzzle: the figure with its signs and live totals, and a tray beside or below.

import { CARD_HEIGHT } from "../parts/card.js";
import { fill, h, svg } from "../parts/dom.js";
import { boardMarkings, drawing, polyline } from "../parts/miniature.js";
import { SlotTable } from "./slot-table.js";
import { place, resize, rowLengths, rows, shifted } from "./stage.js";

/** @typedef {import("./slot-table.js").Plan} Plan */

const TRAY_RIM = 0.16;
const TRAY_DISTANCE = 0.35;

/**
 * @param {import("../protocol.js").Board} board
 * @param {number} piles
 * @returns {Plan[]}
 */
function plansFor(board, piles) {
  return rowLengths(piles).flatMap((across) => {
    const grid = rows(piles, across, CARD_HEIGHT);
    const tray = { width: grid.width + 2 * TRAY_RIM, height: grid.height + 2 * TRAY_RIM };
    return [false, true].map((beside) => {
      const width = beside ? board.width + TRAY_DISTANCE + tray.width : Math.max(board.width, tray.width);
      const height = beside
        ? Math.max(board.height, tray.height)
        : board.height + TRAY_DISTANCE + tray.height;
      const origin = beside
        ? { x: 0, y: (height - board.height) / 2 }
        : { x: (width - board.width) / 2, y: 0 };
      const centre = beside
        ? { x: width - tray.width / 2, y: height / 2 }
        : { x: width / 2, y: height - tray.height / 2 };
      const corner = shifted(centre, { x: -grid.width / 2, y: -grid.height / 2 });
      return {
        width,
        height,
        origin,
        slots: board.slots.map((at) => shifted(at, origin)),
        piles: grid.points.map((at) => shifted(at, corner)),
        tray: { ...tray, ...centre },
      };
    });
  });
}

/**
 * @param {import("../protocol.js").ArrangeSetup} setup
 * @param {import("./session.js").Hand} hand
 * @returns {import("./session.js").Table}
 */
export function arrangeTable(setup, hand) {
  const { board } = setup;
  const kinds = [...new Set(setup.pieces)];
  const stressed = svg("g");
  const tails = board.totals.map(({ from, at }) => from && at && polyline([from, at], "track tail"));
  const markings = drawing(board, "markings", ...boardMarkings(board), ...tails, stressed);
  const totals = board.totals.map(({ at }) => h("div", { class: "total", role: "img", hidden: !at }));
  const notes = h("div");
  const names = setup.total_names;
  /** @type {import("../protocol.js").Marks} */
  let marks = {};

  const redraw = () => {
    const { origin, slots } = table.stage.plan;
    resize(markings, board);
    place(markings, shifted(origin, { x: board.width / 2, y: board.height / 2 }));
    board.totals.forEach(({ at }, index) => at && place(totals[index], shifted(at, origin)));
    fill(
      stressed,
      ...(marks.lines ?? []).map((line) =>
        polyline(
          line.map((slot) => board.slots[slot]),
          "track stressed",
        ),
      ),
    );
    const written = (marks.notes ?? []).map(([slot, text]) => {
      const note = h("div", { class: "note" }, h("span", {}, text));
      place(note, shifted(slots[slot], { x: 0, y: -CARD_HEIGHT / 2 }));
      return note;
    });
    fill(notes, ...written);
    table.draw();
  };
  const furniture = {
    names: setup.places,
    captions: setup.slots,
    locked: setup.given.map((card) => card !== null),
    homes: setup.pieces.map((card) => kinds.indexOf(card)),
    plans: plansFor(board, kinds.length),
    redraw,
  };
  const table = new SlotTable(setup, furniture, hand);
  table.stage.surface.prepend(markings);
  table.stage.surface.append(...totals, notes);

  return {
    element: table.stage.element,
    tools: [],
    show(view, pointedAt) {
      marks = pointedAt;
      totals.forEach((element, index) => {
        const total = marks.layout ? null : view.totals[index];
        const complete = board.totals[index].slots.every((slot) => view.slots[slot] !== null);
        element.className = `total ${total === null ? "blank" : complete ? "complete" : ""}`;
        element.title = names[index];
        element.setAttribute("aria-label", `Total of ${names[index]}: ${total ?? "nothing yet"}`);
        fill(element, h("span", {}, total ?? "0"));
      });
      table.show(view, marks);
      redraw();
    },
    changes: (before, now) =>
      now.totals.flatMap((total, index) =>
        total === before.totals[index] ? [] : [`${names[index]}: ${total ?? 0}.`],
      ),
  };
}

// The board: time across, and a lane for each PC and one for the known events.

import { table } from "../seat/table.js";
import { stamped } from "./ahead.js";
import { button, keyed, make, wideScreen, withAttributes } from "./elements.js";
import { framed } from "./fitting.js";
import { iconButton } from "./icons.js";
import { offerButtons } from "./offers.js";
import { outlook } from "./outlook.js";
import { openRoute, openStep } from "./route.js";
import { capitalised, stamp } from "./words.js";

/** With more times than this, events lie in several rows so that a wide screen holds the night. */
const EVENTS_ACROSS = 7;

/**
 * Steps that lie together, between two lines of the grid.
 * @typedef {{ from: number, to: number, steps: Wire.LaneStep[], row: number }} Cell
 */

/** After the names, each time has two tracks: its own minute, and the while until the next. */
function trackOf(column = 0) {
  return 2 + 2 * column;
}

/** @param {Wire.Lane} lane @param {number} columns */
function cellsOf({ card, steps = [] }, columns) {
  const reach = card || !wideScreen.matches ? 1 : Math.ceil(columns / EVENTS_ACROSS);
  /** @type {Cell[]} */
  const cells = [];
  for (const step of steps) {
    const [starts, ends, last] = [trackOf(step.starts), trackOf(step.ends), cells.at(-1)];
    const isShared = last?.from === starts && last.steps[0].ends === last.steps[0].starts;
    if (ends > starts)
      cells.push({ from: starts + Number(isShared), to: ends, steps: [step], row: 0 });
    else if (isShared) last.steps.push(step);
    else cells.push({ from: starts, to: starts + (card ? 1 : 2 * reach), steps: [step], row: 0 });
  }
  /** Where each row is free from. @type {number[]} */
  const rows = [];
  for (const cell of cells) {
    const free = rows.findIndex((end) => end <= cell.from);
    cell.row = free < 0 ? rows.length : free;
    rows[cell.row] = cell.to;
  }
  return { cells, height: Math.max(1, rows.length) };
}

/** @template {HTMLElement} Made @param {string} area @param {Made} element */
function placed(area, element) {
  element.style.gridArea = area;
  return element;
}

/** @param {Wire.Lane} lane @param {Wire.LaneStep} step @param {string[]} times */
function chip(lane, step, times) {
  const { kind, label, result, clash, done, secret, choices, starts = 0, ends = 0 } = step;
  const marks = { lasting: ends > starts, clash, done, private: secret, own: choices };
  const classes = Object.entries(marks).flatMap(([mark, isOn]) => (isOn ? [mark] : []));
  const outcome = clash ?? result;
  const face = [
    make("span", "unseen", `${times[starts]} `),
    make("b", "", capitalised(label)),
    secret && [" ", stamp()],
    outcome && [" ", make("span", "result", stamped(outcome))],
  ];
  return button(`chip of-${kind} ${classes.join(" ")}`, face, () => openStep(lane, step));
}

/** @param {Wire.Lane} lane */
function nameplate(lane) {
  const { name, note, choices } = lane;
  return make(
    "div",
    "nameplate",
    make("div", "", make("h3", "", name), note && make("small", "", note)),
    choices && iconButton("more", `Add a step for ${name}`, () => openRoute(lane)),
  );
}

/** @param {Wire.Board} board */
function lanesOf({ times = [], lanes = [] }) {
  let top = 2;
  const drawn = lanes.map((lane) => {
    const [{ cells, height }, first] = [cellsOf(lane, times.length), top];
    top += height;
    const cell = (/** @type {Cell} */ { from, to, steps, row }) => {
      const chips = steps.map((step) => chip(lane, step, times));
      return placed(`${first + row} / ${from} / auto / ${to}`, make("div", "cell", chips));
    };
    const parts = [
      placed(`${first} / 1 / ${top} / -1`, make("div", "band")),
      placed(`${first} / 1 / ${top}`, nameplate(lane)),
      cells.map(cell),
    ];
    return keyed(lane.card ?? "events", make("div", lane.card ? "lane" : "lane events", parts));
  });
  const hours = times.map((time, column) => [
    placed(`2 / ${trackOf(column)} / ${top}`, make("i", "")),
    placed(`1 / ${trackOf(column)} / auto / span 2`, make("b", "", time)),
  ]);
  const scale = make("div", "hours", placed("1 / 1 / auto / -1", make("span", "")), hours);
  const grid = make("div", "lanes", withAttributes(scale, { "aria-hidden": true }), drawn);
  // The last events reach past the last time.
  const tracks = 2 * (times.length + Math.ceil(times.length / EVENTS_ACROSS) - 1);
  grid.style.setProperty("--tracks", String(tracks));
  return withAttributes(make("div", "board", grid), {
    tabindex: 0,
    role: "group",
    "aria-label": "Routes",
  });
}

/** @param {Wire.Panel} panel @param {Wire.Board} board */
export function boardPage(panel, board) {
  return framed("board", "whole", [
    keyed("outlook", outlook(panel)),
    keyed("lanes", lanesOf(board)),
    !table.isWatcher && offerButtons(panel.offers),
  ]);
}

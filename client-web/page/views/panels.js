// The hub's panels: rows with their offers, and the grids of hours and of fates.

import { wantPanel } from "../seat/panels.js";
import { changed, table } from "../seat/table.js";
import { aheadRow, stamped } from "./ahead.js";
import { openCard } from "./cards.js";
import { button, keyed, make, wideScreen, withAttributes } from "./elements.js";
import { isTelevision } from "./fitting.js";
import { offerButtons } from "./offers.js";
import { lines, words } from "./words.js";

/** @param {Wire.Offer[] | undefined} offers */
function seatOffers(offers) {
  return !table.isWatcher && offerButtons(offers);
}

/** On a phone, a row with more offers than this shows two, and the rest when it is unfolded. */
const OFFERS_IN_SIGHT = 5;
/** The card of the one row that is unfolded. @type {string | undefined} */
let unfolded;

/** @param {Wire.Row} row */
function rowOffers({ card, offers = [] }) {
  const isFolded = !wideScreen.matches && offers.length > OFFERS_IN_SIGHT && card !== unfolded;
  if (!card || !isFolded || table.isWatcher) return seatOffers(offers);
  const unfold = () => {
    unfolded = card;
    changed();
  };
  const choices = offerButtons(offers.slice(0, 2));
  choices?.append(button("quiet", "More", unfold));
  return choices;
}

/** @param {Wire.Row} row */
function rowOf({ text, details, depth, card, offers }) {
  const title = card ? button("pick", words(text), () => openCard(card)) : words(text);
  const isAside = !details && !offers && text?.every(({ role }) => role === "aside");
  const row = make(
    "div",
    `item ${isAside ? "remark" : "card"} ${depth ? "chained" : ""}`,
    make("p", "line lead", title),
    details && make("div", "details", lines(details)),
    rowOffers({ card, offers }),
  );
  if (depth) row.style.setProperty("--depth", String(depth));
  return row;
}

/** How many of the latest nights fit across a television. */
const [TELEVISED_HOURS, TELEVISED_FATES] = [4, 6];

/** @param {Wire.Grid} grid @param {string} label */
function nights({ corner, columns: all = [], rows = [] }, label) {
  const first = isTelevision() ? -(corner ? TELEVISED_FATES : TELEVISED_HOURS) : 0;
  const columns = all.slice(first);
  const head = (/** @type {string} */ scope, /** @type {import("./elements.js").Child} */ text) =>
    withAttributes(make("th", "", text), { scope });
  const title = (/** @type {string} */ column) => {
    // A note goes under the night's name, so that more nights fit across.
    const [, night, note] = (corner && column.match(/(.*) \((.*)\)$/)) || ["", column];
    return head("col", [night, note && [" ", make("small", "", note)]]);
  };
  const body = rows.map(({ label, cells = [] }) =>
    make(
      "tr",
      "",
      head("row", label),
      cells.slice(first).map((cell) => make("td", "", lines(cell))),
    ),
  );
  const titles = make("tr", "", [corner || "Time", ...columns].map(title));
  const grid = make("table", "", make("thead", "", titles), make("tbody", "", body));
  grid.style.setProperty("--columns", String(columns.length));
  return withAttributes(make("div", "timeline", grid), {
    tabindex: 0,
    role: "group",
    "aria-label": label,
  });
}

const FEWEST_FOLDED = 4;
let areSparedShown = false;

/** A phone leaves out those who are not known to have died, so that what is ahead is in sight.
 * @param {Wire.Grid} grid
 */
function townsfolk(grid) {
  const { rows = [] } = grid;
  const isSpared = (/** @type {Wire.GridRow} */ { cells = [] }) =>
    cells.flat(2).every(({ role }) => role === "good" || role === "aside");
  const spared = wideScreen.matches ? 0 : rows.filter(isSpared).length;
  if (spared < FEWEST_FOLDED) return nights(grid, "Townsfolk");
  const toggle = button(
    "quiet",
    `${areSparedShown ? "Hide" : "Show"} the ${spared} with no known death`,
    () => {
      areSparedShown = !areSparedShown;
      changed();
    },
  );
  const shown = areSparedShown ? rows : rows.filter((row) => !isSpared(row));
  return [nights({ ...grid, rows: shown }, "Townsfolk"), toggle];
}

/** @param {Wire.Panel} panel */
export function fatesPage({ grid, sections = [], offers }) {
  const tallies = sections.filter(({ heading }) => !heading).flatMap(({ rows = [] }) => rows);
  const list = (/** @type {Wire.Section} */ { heading, rows = [] }) =>
    heading && make("div", "ahead", make("h3", "label", heading), rows.map(aheadRow));
  const skip = () => document.querySelector(".ahead")?.scrollIntoView();
  return [
    make(
      "div",
      "tallies",
      grid && sections.some(({ heading }) => heading) && button("skip", "Ahead", skip),
      tallies.map(({ text = [] }) => make("p", "", stamped(text))),
    ),
    make("div", "fates", grid && make("div", "townsfolk", townsfolk(grid)), sections.map(list)),
    seatOffers(offers),
  ];
}

let nightsWanted = 5;

/** The shorter one stays in sight until the longer has come. */
export function latestNights() {
  return wantPanel("timeline", String(nightsWanted)) ?? table.panels.get("timeline")?.panel;
}

function showEarlierNights() {
  nightsWanted *= 2;
  changed();
}

/** @param {Wire.Panel} panel */
export function panelPage({ grid, map, sections = [], offers }) {
  return [
    Boolean(grid?.earlier) &&
      !isTelevision() &&
      button("quiet", "Earlier nights", showEarlierNights),
    grid && nights(grid, grid.corner ?? "Hours"),
    sections.map(({ heading, rows = [] }) => [
      heading && make("h3", "label", heading),
      make("div", map ? "items brief" : "items", rows.map(rowOf)),
    ]),
    seatOffers(offers),
  ];
}

/** What a wide screen keeps in sight. @param {Wire.Panel | undefined} side */
export function margin(side) {
  const notes = side?.sections?.map(({ name, heading, rows = [] }) => {
    const title = make("h3", "label", heading);
    return name === "ahead"
      ? make("div", "ahead", title, rows.map(aheadRow))
      : make("div", "", title, lines(rows.map(({ text = [] }) => text)));
  });
  return notes && keyed("margin", make("div", "margin", notes));
}

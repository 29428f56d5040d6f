// The hub's panels: rows with their offers, the timeline's grid and the town's map.

import { changed, table } from "../seat/table.js";
import { openCard } from "./cards.js";
import { button, keyed, make, svgElement, wideScreen, withAttributes } from "./elements.js";
import { icon } from "./icons.js";
import { offerButtons } from "./offers.js";
import { lines, stamp, words } from "./words.js";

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

/** @param {Wire.Grid} grid */
function timeline({ columns = [], rows = [] }) {
  const head = (/** @type {string} */ scope, text = "") =>
    withAttributes(make("th", "", text), { scope });
  const hours = rows.map(({ label, cells = [] }) =>
    make(
      "tr",
      "",
      head("row", label),
      cells.map((cell) => make("td", "", lines(cell))),
    ),
  );
  const titles = make(
    "tr",
    "",
    ["Time", ...columns].map((column) => head("col", column)),
  );
  const grid = make("table", "", make("thead", "", titles), make("tbody", "", hours));
  grid.style.setProperty("--columns", String(columns.length));
  return withAttributes(make("div", "timeline", grid), {
    tabindex: 0,
    role: "group",
    "aria-label": "Hours",
  });
}

/** @param {Wire.MapPlace[]} places */
export function townMap(places) {
  const width = places.reduce((most, { x = 0 }) => Math.max(most, x + 1), 1);
  const height = places.reduce((most, { y = 0 }) => Math.max(most, y + 1), 1);
  const byCard = new Map(places.map((place) => [place.card, place]));
  const middle = (/** @type {Wire.MapPlace} */ { x = 0, y = 0 }) => `${x + 0.5} ${y + 0.5}`;
  const roads = places.flatMap((from) =>
    (from.beside ?? []).map((card) => `M${middle(from)}L${middle(byCard.get(card) ?? from)}`),
  );
  const squares = places.map(({ card, name, x = 0, y = 0, secret, here = [] }) => {
    const present = here.map((line) => make("span", "here", words(line)));
    const label = [make("b", "", name), secret && stamp(), present];
    const square = button(secret ? "place private" : "place", label, () => openCard(card));
    square.style.gridArea = `${y + 1} / ${x + 1}`;
    return keyed(card, square);
  });
  const frame = {
    viewBox: `0 0 ${width} ${height}`,
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  const town = make(
    "div",
    "town",
    svgElement("svg", frame, svgElement("path", { d: roads.join("") })),
    squares,
  );
  town.style.setProperty("--across", String(width));
  town.style.setProperty("--down", String(height));
  return make("div", "map", make("span", "north", icon("north"), "N"), make("div", "land", town));
}

/** @param {Wire.Panel} panel */
export function panelPage({ grid, map, sections = [], offers }) {
  return [
    grid && timeline(grid),
    map && townMap(map),
    sections.map(({ heading, rows = [] }) => [
      heading && make("h3", "label", heading),
      make("div", map ? "items brief" : "items", rows.map(rowOf)),
    ]),
    seatOffers(offers),
  ];
}

/** What a wide screen keeps in sight. @param {Wire.Panel | undefined} side */
export function margin(side) {
  const notes = side?.sections?.map(({ heading, rows = [] }) =>
    make("div", "", make("h3", "label", heading), lines(rows.map(({ text = [] }) => text))),
  );
  return notes && keyed("margin", make("div", "margin", notes));
}

// The town's map: as things stand, or with the people of some other minute on it.

import { openCard } from "./cards.js";
import { button, keyed, make, svgElement, withAttributes } from "./elements.js";
import { icon } from "./icons.js";
import { stamp, words } from "./words.js";

/**
 * @typedef {import("./elements.js").Child} Child
 * @typedef {object} Crowd
 * @property {(place: Wire.MapPlace) => Child} at Who is at a place.
 * @property {(place: Wire.MapPlace) => number} [height] What a place needs, against the others.
 * @property {(middle: (place: Wire.MapPlace) => number[]) => Child} [abroad] Who is on the roads.
 */

/** @type {Crowd} */
const AS_THINGS_STAND = {
  at: ({ here = [] }) =>
    here.map((line) =>
      withAttributes(make("span", "here", words(line)), {
        "data-mover": line.find(({ card }) => card)?.card,
      }),
    ),
};

/** @param {Wire.MapPlace[]} places */
export function townMap(places, crowd = AS_THINGS_STAND) {
  const width = places.reduce((most, { x = 0 }) => Math.max(most, x + 1), 1);
  const height = places.reduce((most, { y = 0 }) => Math.max(most, y + 1), 1);
  const byCard = new Map(places.map((place) => [place.card, place]));
  const rows = Array.from({ length: height }, () => 1);
  for (const place of places) {
    rows[place.y ?? 0] = Math.max(rows[place.y ?? 0], crowd.height?.(place) ?? 1);
  }
  const above = (/** @type {number} */ y) => rows.slice(0, y).reduce((sum, row) => sum + row, 0);
  /** In hundredths of the town's width and height. */
  const middle = (/** @type {Wire.MapPlace} */ { x = 0, y = 0 }) => [
    (100 * (x + 0.5)) / width,
    (100 * (above(y) + rows[y] / 2)) / above(height),
  ];
  const roads = places.flatMap((from) =>
    (from.beside ?? []).map((card) => `M${middle(from)}L${middle(byCard.get(card) ?? from)}`),
  );
  const squares = places.map((place) => {
    const { card, name, x = 0, y = 0, secret } = place;
    const label = [make("b", "", name), secret && stamp(), crowd.at(place)];
    const square = button(secret ? "place private" : "place", label, () => openCard(card));
    square.style.gridArea = `${y + 1} / ${x + 1}`;
    return keyed(card, square);
  });
  const frame = {
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    "aria-hidden": true,
  };
  const town = make(
    "div",
    "town",
    svgElement("svg", frame, svgElement("path", { d: roads.join("") })),
    squares,
    crowd.abroad?.(middle),
  );
  town.style.gridTemplateRows = rows.map((row) => `${row}fr`).join(" ");
  town.style.setProperty("--across", String(width));
  town.style.setProperty("--down", String(height));
  return make("div", "map", make("span", "north", icon("north"), "N"), make("div", "land", town));
}

// Index cards: spread on the table, or picked up with what can be done to them.

import { wantPanel } from "../seat/panels.js";
import { table } from "../seat/table.js";
import { awaited } from "./awaited.js";
import { counterControls } from "./counters.js";
import { button, byId, fill, keyed, make } from "./elements.js";
import { offerButtons } from "./offers.js";
import { closeSheet, openSheet } from "./sheet.js";
import { unfolding } from "./unfolding.js";
import { folded, plain, stamp, underHeadings, words } from "./words.js";

/** A card on the table shows this many rows. Picked up, it shows all. */
const ROWS_IN_SIGHT = 6;
const byName = new Intl.Collator().compare;

/** @typedef {(number: string, classes: string, face: import("./elements.js").Child) => HTMLElement} DrawRow */

/** @param {Wire.CardRow[]} rows @param {DrawRow} [numbered] Draws those that have a number. */
function ruled(rows, numbered) {
  const row = (/** @type {Wire.CardRow} */ { number, text, privacy, tally }) => {
    const classes = privacy ? "row private" : "row";
    const face = [
      make("span", "number", number),
      make("span", "line", privacy && [stamp(privacy), " "], words(text)),
      tally && counterControls(tally),
    ];
    return number && numbered ? numbered(number, classes, face) : make("p", classes, face);
  };
  return underHeadings(rows, ({ section }) => section).map(({ heading, items }) => [
    heading && make("p", items[0].privacy ? "label as-secret" : "label", heading),
    items.map(row),
  ]);
}

/** @param {string | undefined} id Of a card. */
export function countersOn(id = "") {
  const rows = table.cards.get(id)?.rows?.filter(({ tally }) => tally) ?? [];
  return ruled(rows.map((row) => ({ ...row, section: undefined })));
}

/** @param {Wire.Card} card */
export function indexCard({ id, kind, name, privacy, about, rows = [] }) {
  const unseen = rows.length - ROWS_IN_SIGHT;
  const title = make(
    "h3",
    "",
    button("pick", name, () => openCard(id)),
  );
  const card = make(
    "article",
    `card of-${kind} ${privacy ? "private" : ""}`,
    make("div", "card-head", title, privacy && stamp(privacy), make("p", "about", about)),
    ruled(rows.slice(0, ROWS_IN_SIGHT)),
    unseen > 0 && make("p", "about", `and ${unseen} more`),
  );
  return keyed(id, card);
}

/** In the hub's order, and only those that have every word sought. */
export function sortedCards(sought = "") {
  const terms = folded(sought).split(" ").filter(Boolean);
  const matches = (/** @type {Wire.Card} */ { name, about, rows = [] }) => {
    const text = folded([name, about, ...rows.map((row) => plain(row.text))].join(" "));
    return terms.every((term) => text.includes(term));
  };
  return [...table.cards.values()]
    .filter((card) => terms.length === 0 || matches(card))
    .sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0) || byName(one.name, other.name));
}

/** @param {string} id */
export function openCard(id) {
  const [body, unfolds] = [make("div", "held"), unfolding("line")];
  /** @type {DrawRow} */
  const pickable = (number, classes, face) => unfolds(`${id}/${number}`, classes, face);
  const repaint = () => {
    const card = table.cards.get(id);
    if (!card) return closeSheet();
    const panel = wantPanel("card", id);
    fill(byId("sheet-title"), card.name);
    fill(
      body,
      make("p", "about", card.privacy && [stamp(card.privacy), " "], card.about),
      make("div", "", ruled(card.rows ?? [], pickable)),
      !table.isWatcher &&
        card.rows?.some(({ number }) => number) &&
        make("small", "", "Choose a line to change it."),
      panel ? offerButtons(panel.offers) : !table.isWatcher && awaited(),
    );
  };
  openSheet(table.cards.get(id)?.name ?? "", body, { repaint });
}

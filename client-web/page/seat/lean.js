// The hub sends only what this page lacks. Here its stock and patches are made into whole updates.

import { bucketOf, bucketSums, checksum, patched } from "./checksums.js";
import { completeUpdatesWith, on } from "./link.js";
import { canUnzip } from "./socket.js";
import { applyChange, table } from "./table.js";

const MOST_BUCKETS = 1024;
/** As many as a welcome has. */
const ENTRIES_KEPT = 100;

/** @type {Wire.PublicSnapshot[]} */
let stock = [];
let buckets = 0;
let catalogueSum = 0;
/** @type {Wire.Entry[]} */
let newest = [];
/** This and the panels are JSON, as the hub wrote it. */
let status = "";
/** By the slot that each was asked for. @type {Map<string, string>} */
const panels = new Map();
/** The panels that are asked for, each with the text that its patch will start from.
 * @type {{ slot: string, text: string }[]} */
let asked = [];

/** @returns {Wire.Hello} */
export function leanHello() {
  buckets = Math.min(table.cards.size, MOST_BUCKETS);
  const held = {
    cards: bucketSums(table.cards.values(), buckets),
    catalogue: table.catalogue.length > 0 ? catalogueSum : 0,
    log: newest.map((entry) => checksum(JSON.stringify(entry))),
  };
  return { lean: true, gzip: canUnzip, held };
}

/** The `held` of a request for a panel, which must then be sent. @param {string} slot */
export function heldPanel(slot) {
  const text = panels.get(slot) ?? "";
  asked.push({ slot, text });
  return checksum(text);
}

export function forgetHeld() {
  newest = [];
  status = "";
  panels.clear();
}

/** @param {Wire.Welcome} welcome @param {Wire.WelcomeDelta} basis */
function complete(welcome, basis) {
  const stale = new Set(basis.stale);
  const isKept = (/** @type {Wire.Card} */ { id }) =>
    basis.keeps_cards && !stale.has(bucketOf(id, buckets));
  const all = [...table.cards.values()]
    .filter(isKept)
    .concat(stock.flatMap(({ cards = [] }) => cards));
  const cards = new Map(all.map((card) => [card.id, card]));
  for (const change of basis.changes ?? []) applyChange(cards, change);
  welcome.cards = [...cards.values()];

  const entries = newest.concat(stock.flatMap(({ entries = [] }) => entries));
  const known = new Map(entries.map((entry) => [entry.id, entry]));
  welcome.log = welcome.log?.map((entry) => (entry.kind ? entry : (known.get(entry.id) ?? entry)));
  const fresh = stock.flatMap(({ catalogue = [] }) => catalogue);
  welcome.catalogue = basis.keeps_catalogue ? table.catalogue : fresh;
  [catalogueSum, status, stock] = [basis.catalogue ?? 0, basis.status ?? "{}", []];
  welcome.status = JSON.parse(status);
}

completeUpdatesWith((update) => {
  if (update.type === "table") [stock, asked] = [[], []];
  else if (update.type === "stock") return void stock.push(update);
  else if (update.type === "welcome") {
    if (update.basis) complete(update, update.basis);
    newest = update.log?.slice(-ENTRIES_KEPT) ?? [];
  } else if (update.type === "news") {
    newest = newest.concat(update.entries ?? []).slice(-ENTRIES_KEPT);
    if (update.status_patch)
      update.status = JSON.parse((status = patched(status, update.status_patch)));
  } else if (update.type === "panel") asked.shift();
  else if (update.type === "panel_patch") {
    const { slot = "", text = "" } = asked.shift() ?? {};
    const whole = patched(text, update.patch);
    panels.delete(slot);
    const panel = JSON.parse(whole);
    panels.set(slot, whole);
    return { type: "panel", ...panel };
  }
  return update;
});

on("retraction", () => panels.clear());

// This seat's copy of the table, kept as the hub tells it.

import { on, send } from "./link.js";
import { storage, store } from "./storage.js";

export const table = {
  title: "",
  /** Welcomed on the socket that is open now. */
  isLive: false,
  isWatcher: false,
  /** @type {Wire.Status} */
  status: {},
  /** @type {Wire.Seat[]} */
  seats: [],
  /** @type {Wire.VerbHelp[]} */
  catalogue: [],
  /** @type {Wire.Tab[]} */
  tabs: [],
  /** @type {Map<string, Wire.Card>} */
  cards: new Map(),
  /** @type {Map<string, { panel: Wire.Panel, words?: string }>} */
  panels: new Map(),
};

/** @type {(() => void)[]} */
const painters = [];
let isStale = false;

/** @param {() => void} painter */
export function onChange(painter) {
  painters.push(painter);
}

/** For what must go at once: a tab in the background is never drawn. */
export function repaint() {
  isStale = false;
  for (const paint of painters) paint();
}

/** Repaints once, before the browser next draws. */
export function changed() {
  if (isStale) return;
  isStale = true;
  requestAnimationFrame(() => isStale && repaint());
}

/** The curtain is drawn here, but the hub has yet to take its secrets back. */
export function isVeiled() {
  return Boolean(storage.curtain && !table.status.curtain);
}

/** The PC that this seat has chosen to act for, while it still may. */
export function actingPc() {
  return table.status.pcs?.find((pc) => pc.playable && pc.card === storage.pc)?.name;
}

/**
 * The roll, answer, scene and iteration that an offer or an act is for: its own, or else those in
 * play now. The hub refuses an act whose target has gone.
 * @param {{ target?: string }} move
 */
export function targetOf({ target }) {
  return target || table.status.target;
}

/** @param {string} name */
export function verbCalled(name) {
  return table.catalogue.find((verb) => verb.name === name);
}

/** @param {string} tab */
export function turnTo(tab) {
  store({ tab });
  changed();
}

/** @type {Map<number, (hint?: Wire.Hint) => void>} */
const awaitedHints = new Map();
let hintCount = 0;

/**
 * What the hub makes of a line or a form. There is no hint while the link is down.
 * @param {Wire.Typing} typing
 * @returns {Promise<Wire.Hint | undefined>}
 */
export function hintFor(typing) {
  return new Promise((resolve) => {
    if (!table.isLive) return resolve(undefined);
    awaitedHints.set(++hintCount, resolve);
    send({ type: "typing", count: hintCount, pc: actingPc(), ...typing, target: targetOf(typing) });
  });
}

/** @param {Map<string, Wire.Card>} cards @param {Wire.CardChange} change */
export function applyChange(cards, change) {
  if (change.change === "card") cards.set(change.card.id, change.card);
  else if (change.change === "card_gone") cards.delete(change.id);
  else if (change.change === "about")
    Object.assign(cards.get(change.id) ?? {}, { about: change.about });
  else if (change.change === "row" || change.change === "row_gone") {
    const card = cards.get(change.id);
    if (!card) return;
    const order = change.change === "row" ? (change.row.order ?? 0) : change.order;
    const rows = (card.rows ?? []).filter((row) => (row.order ?? 0) !== order);
    if (change.change === "row") rows.push(change.row);
    card.rows = rows.sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
  }
}

/** @param {Wire.Welcome} welcome */
function replaceCopy(welcome) {
  table.isWatcher = welcome.seat === undefined;
  table.status = welcome.status ?? {};
  table.seats = welcome.seats ?? [];
  table.catalogue = welcome.catalogue ?? [];
  table.tabs = welcome.tabs ?? [];
  table.cards = new Map(welcome.cards?.map((card) => [card.id, card]));
  table.panels.clear();
}

function dropHints() {
  for (const resolve of awaitedHints.values()) resolve();
  awaitedHints.clear();
}

/** With no seat, the page holds nothing of the table. */
export function dropCopy() {
  table.isLive = false;
  replaceCopy({});
  dropHints();
}

on("table", ({ title }) => (table.title = title ?? "Garou"));
on("welcome", (welcome) => {
  table.isLive = true;
  replaceCopy(welcome);
  changed();
});
on("news", (news) => {
  table.status = news.status ?? table.status;
  table.seats = news.seats ?? table.seats;
  for (const change of news.cards ?? []) applyChange(table.cards, change);
  changed();
});
on("hint", (hint) => {
  awaitedHints.get(hint.count ?? 0)?.(hint);
  awaitedHints.delete(hint.count ?? 0);
});
on("lost", () => {
  table.isLive = false;
  dropHints();
  changed();
});

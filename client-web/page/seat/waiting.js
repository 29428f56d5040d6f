// What waits for this seat. The hub keeps it, so the page only remembers what it has just put away.

import { on, send } from "./link.js";
import { changed, table } from "./table.js";

/** Ids that the hub has yet to drop. @type {Set<string>} */
const leaving = new Set();
/** How far the hub's clock is ahead of this device's. */
let aheadMs = 0;

export function matters() {
  return (table.status.waiting ?? []).filter(({ id = "" }) => !leaving.has(id));
}

/** @param {Wire.Pending} matter */
export function putAway({ id = "" }) {
  leaving.add(id);
  if (table.isLive) send({ type: "put_away", id });
  changed();
}

/** @param {number} until By the hub's clock. */
export function secondsUntil(until) {
  return Math.max(0, Math.ceil(until - (Date.now() + aheadMs) / 1000));
}

function forgetTheGone() {
  for (const id of leaving) {
    if (!table.status.waiting?.some((one) => one.id === id)) leaving.delete(id);
  }
}

on("table", ({ now }) => (aheadMs = now ? now * 1000 - Date.now() : 0));
on("news", forgetTheGone);
on("welcome", () => {
  forgetTheGone();
  for (const id of leaving) send({ type: "put_away", id });
});

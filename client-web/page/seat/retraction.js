// Notices a retraction, whether it is made now or was made while this tab was away.

import { emit, on } from "./link.js";
import { storage, store } from "./storage.js";

let isArriving = false;

/** @param {Wire.Entry} entry */
export function isRetraction({ kind }) {
  return kind === "retract";
}

/** A log that does not reach back to what this tab last saw may hide one. @param {Wire.Entry[]} log */
function mayHaveMissedOne(log) {
  if (!storage.newest) return false;
  const seen = log.findIndex(({ id }) => id === storage.newest);
  return seen < 0 || log.slice(seen + 1).some(isRetraction);
}

on("table", () => (isArriving = true));

on("welcome", ({ seat, retracted, went_back, log = [] }) => {
  const isUnsure = went_back || (isArriving && mayHaveMissedOne(log));
  if (isUnsure || retracted !== undefined) {
    emit("retraction", { mayBeOwn: isUnsure || retracted === seat });
  }
  isArriving = false;
  store({ newest: log.at(-1)?.id });
});

on("news", ({ entries }) => {
  // A retraction counts as seen only with its welcome, which a dropped link may lose.
  if (entries && !entries.some(isRetraction)) store({ newest: entries.at(-1)?.id });
});

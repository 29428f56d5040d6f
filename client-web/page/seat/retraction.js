// Notices a retraction, whether it is made now or was made while this tab was away.

import { hear, tell } from "./link.js";
import { keep, pocket } from "./pocket.js";

let isArriving = false;

/** @param {Wire.Entry} entry */
export function isRetraction({ kind }) {
  return kind === "retract";
}

/** A log that does not reach back to what this tab last saw may hide one. @param {Wire.Entry[]} log */
function mayHaveMissedOne(log) {
  if (!pocket.newest) return false;
  const seen = log.findIndex(({ id }) => id === pocket.newest);
  return seen < 0 || log.slice(seen + 1).some(isRetraction);
}

hear("table", () => (isArriving = true));

hear("welcome", ({ seat, retracted, went_back, log = [] }) => {
  const isUnsure = went_back || (isArriving && mayHaveMissedOne(log));
  if (isUnsure || retracted !== undefined) {
    tell("retraction", { mayBeOwn: isUnsure || retracted === seat });
  }
  isArriving = false;
  keep({ newest: log.at(-1)?.id });
});

hear("news", ({ entries }) => {
  // A retraction counts as seen only with its welcome, which a dropped link may lose.
  if (entries && !entries.some(isRetraction)) keep({ newest: entries.at(-1)?.id });
});

// Notices a retraction, whether it is made now or was made while this tab was away.

import type { Link } from "./link";
import type { Storage } from "./storage";

export function isRetraction({ kind }: Wire.Entry) {
  return kind === "retract";
}

/** A log that does not reach back to what this tab last saw may hide one. */
function mayHaveMissedOne(log: Wire.Entry[], newest: string | undefined) {
  if (!newest) return false;
  const seen = log.findIndex(({ id }) => id === newest);
  return seen < 0 || log.slice(seen + 1).some(isRetraction);
}

/** Has the link emit `retraction`. */
export function watchForRetractions(link: Link, storage: Storage) {
  let isArriving = false;
  link.on("table", () => (isArriving = true));

  link.on("welcome", ({ seat, retracted, went_back, log = [] }) => {
    const isUnsure = went_back || (isArriving && mayHaveMissedOne(log, storage.all.newest));
    if (isUnsure || retracted !== undefined) {
      link.emit("retraction", { mayBeOwn: isUnsure || retracted === seat });
    }
    isArriving = false;
    storage.set({ newest: log.at(-1)?.id });
  });

  link.on("news", ({ entries }) => {
    // A retraction counts as seen only with its welcome, which a dropped link may lose.
    if (entries && !entries.some(isRetraction)) storage.set({ newest: entries.at(-1)?.id });
  });
}

// What the television reads from the log.

import { useSeat } from "../seat/hooks";
import type { Told } from "../seat/log";

/** More would be a wall of words. */
const MOST_TOLD = 4;

/** The newest happenings of this night, oldest first, with no bookkeeping. */
export function useStory(): Told[] {
  const told = useSeat().log.told.value.filter(({ entry }) => !entry.quiet);
  const newest = told.slice(-MOST_TOLD);
  const turn = newest.map(({ entry }) => ["loop", "sunrise"].includes(entry.kind ?? ""));
  return newest.slice(Math.max(0, turn.lastIndexOf(true)));
}

/** From a change to a route, until anything else happens or the clock moves. */
export function useIsPlanning() {
  const told = useSeat().log.told.value;
  const last = told.findLast(({ entry }) => !entry.quiet || entry.kind === "time");
  return last?.entry.kind === "route";
}

export function hasADie({ text = [] }: Wire.Entry) {
  return text.some(({ role }) => role === "die");
}

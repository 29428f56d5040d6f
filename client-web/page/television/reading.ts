// What the television reads from the status and the log.

import { useSeat } from "../seat/hooks";
import type { Told } from "../seat/log";

/** More would be a wall of words. */
const MOST_TOLD = 4;

export function gauge({ gauges = [] }: Wire.Status, wanted: string) {
  return gauges.find(({ name }) => name === wanted)?.value;
}

export function hasSunRisen(status: Wire.Status) {
  return gauge(status, "night") === "the sun has risen";
}

/** The newest happenings of this night, oldest first, with no bookkeeping. */
export function useStory(): Told[] {
  const told = useSeat().log.told.value.filter(({ entry }) => !entry.quiet);
  const newest = told.slice(-MOST_TOLD);
  const turn = newest.map(({ entry }) => ["loop", "sunrise"].includes(entry.kind ?? ""));
  return newest.slice(Math.max(0, turn.lastIndexOf(true)));
}

export function hasADie({ text = [] }: Wire.Entry) {
  return text.some(({ role }) => role === "die");
}

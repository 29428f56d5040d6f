// A long answer comes in parts before its `done`.

import { on } from "./link.js";
import { storage } from "./storage.js";

/** @type {Map<string, Wire.Part[]>} */
const gathered = new Map();
/** Acts that were under way when something was retracted. @type {Set<string>} */
const outdated = new Set();

/** @param {Wire.ActId} id */
function keyOf({ client, count }) {
  return `${client} ${count}`;
}

/**
 * The whole answer, or nothing if it may hold retracted words and must be asked for again.
 * @param {Wire.Done} done
 * @returns {Wire.Done | undefined}
 */
export function joinParts(done) {
  const parts = gathered.get(keyOf(done.id));
  const isOutdated = outdated.has(keyOf(done.id));
  dropParts(done);
  if (!parts) return done;
  if (isOutdated) return undefined;
  const lines = [...parts, done].flatMap((part) => part.lines ?? []);
  const whole = { ...done, lines: lines.length > 0 ? lines : undefined };
  if (done.effect?.do !== "save") return whole;
  const content = [...parts, done.effect].map((part) => part.content ?? "").join("");
  return { ...whole, effect: { ...done.effect, content } };
}

/** @param {{ id: Wire.ActId }} answer */
function dropParts({ id }) {
  gathered.delete(keyOf(id));
  outdated.delete(keyOf(id));
}

on("part", (part) => {
  const parts = gathered.get(keyOf(part.id)) ?? [];
  parts.push(part);
  gathered.set(keyOf(part.id), parts);
});
on("retraction", () => {
  for (const { id } of storage.unanswered ?? []) outdated.add(keyOf(id));
});
on("refused", dropParts);
// Every new socket starts with this, and its answers start again.
on("table", () => {
  gathered.clear();
  outdated.clear();
});

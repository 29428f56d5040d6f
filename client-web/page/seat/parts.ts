// A long answer comes in parts before its `done`.

import type { Acts } from "./acts";
import type { Link } from "./link";

function keyOf({ client, count }: Wire.ActId) {
  return `${client} ${count}`;
}

export class Parts {
  private readonly gathered = new Map<string, Wire.Part[]>();
  /** Acts that were under way when something was retracted. */
  private readonly outdated = new Set<string>();

  constructor(link: Link, acts: Acts) {
    link.on("part", (part) => {
      const parts = this.gathered.get(keyOf(part.id)) ?? [];
      parts.push(part);
      this.gathered.set(keyOf(part.id), parts);
    });
    link.on("retraction", () => {
      for (const { id } of acts.unanswered) this.outdated.add(keyOf(id));
    });
    link.on("refused", ({ id }) => this.drop(id));
    // Every new socket starts with this, and its answers start again.
    link.on("table", () => {
      this.gathered.clear();
      this.outdated.clear();
    });
  }

  /** The whole answer, or nothing if it may hold retracted words and must be asked for again. */
  join(done: Wire.Done): Wire.Done | undefined {
    const parts = this.gathered.get(keyOf(done.id));
    const isOutdated = this.outdated.has(keyOf(done.id));
    this.drop(done.id);
    if (!parts) return done;
    if (isOutdated) return undefined;

    const lines = [...parts, done].flatMap((part) => part.lines ?? []);
    const whole = { ...done, lines: lines.length > 0 ? lines : undefined };
    if (done.effect?.do !== "save") return whole;
    const content = [...parts, done.effect].map((part) => part.content ?? "").join("");
    return { ...whole, effect: { ...done.effect, content } };
  }

  private drop(id: Wire.ActId) {
    this.gathered.delete(keyOf(id));
    this.outdated.delete(keyOf(id));
  }
}

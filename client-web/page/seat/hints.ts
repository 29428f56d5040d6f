// Asks the hub what it makes of a line or a form.

import type { Link } from "./link";
import type { Table } from "./table";

export class Hints {
  private readonly awaited = new Map<number, (hint?: Wire.Hint) => void>();
  private count = 0;

  constructor(
    private readonly link: Link,
    private readonly table: Table,
  ) {
    link.on("hint", (hint) => {
      this.awaited.get(hint.count ?? 0)?.(hint);
      this.awaited.delete(hint.count ?? 0);
    });
    link.on("lost", () => this.drop());
  }

  /** There is no hint while the link is down. */
  ask(typing: Wire.Typing): Promise<Wire.Hint | undefined> {
    return new Promise((resolve) => {
      if (!this.table.isLive.peek()) return resolve(undefined);
      this.awaited.set(++this.count, resolve);
      this.link.send({
        type: "typing",
        count: this.count,
        pc: this.table.actingPc?.name,
        ...typing,
        target: this.table.targetOf(typing),
      });
    });
  }

  drop() {
    for (const resolve of this.awaited.values()) resolve();
    this.awaited.clear();
  }
}

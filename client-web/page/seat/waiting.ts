// What waits for this seat. The hub keeps it, so the page only remembers what it has just put away.

import { computed, signal } from "@preact/signals";
import type { Link } from "./link";
import type { Table } from "./table";

export class Waiting {
  /** Ids that the hub has yet to drop. */
  private readonly leaving = signal<string[]>([]);
  /** How far the hub's clock is ahead of this device's. */
  private aheadMs = 0;

  /** The most pressing first. */
  readonly matters = computed(() => {
    const all = this.table.status.value.waiting ?? [];
    return all.filter(({ id = "" }) => !this.leaving.value.includes(id));
  });

  constructor(
    private readonly link: Link,
    private readonly table: Table,
  ) {
    link.on("table", ({ now }) => (this.aheadMs = now ? now * 1000 - Date.now() : 0));
    link.on("news", () => this.forgetTheGone());
    link.on("welcome", () => {
      this.forgetTheGone();
      for (const id of this.leaving.value) link.send({ type: "put_away", id });
    });
  }

  putAway({ id = "" }: Wire.Pending) {
    this.leaving.value = [...this.leaving.value, id];
    if (this.table.isLive.value) this.link.send({ type: "put_away", id });
  }

  /** `until` is by the hub's clock. */
  secondsUntil(until: number) {
    return Math.max(0, Math.ceil(until - (Date.now() + this.aheadMs) / 1000));
  }

  private forgetTheGone() {
    const waiting = this.table.status.value.waiting ?? [];
    this.leaving.value = this.leaving.value.filter((id) => waiting.some((one) => one.id === id));
  }
}

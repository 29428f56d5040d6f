// What a screen reader is told.

import { signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import type { Sheets } from "./sheets";

const KEPT_LINES = 20;

export class Announcer {
  /** Each is for the sheet that was open, or for the page, whose live region is inert under a sheet. */
  readonly said = signal<{ key: number; text: string; sheet?: number }[]>([]);
  private count = 0;

  constructor(
    private readonly seat: Seat,
    private readonly sheets: Sheets,
  ) {}

  /** Says nothing while the table is hidden from the eye. */
  say(text: string) {
    if (this.sheets.isPoster.peek() || this.seat.table.isVeiled.peek()) return;
    const line = { key: ++this.count, text, sheet: this.sheets.shown.peek()?.key };
    this.said.value = [...this.said.peek(), line].slice(-KEPT_LINES);
  }

  clear() {
    this.said.value = [];
  }
}

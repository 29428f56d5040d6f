// The hub's notices, which stay above the table until they are put away: that the table went back,
// that the seat was opened elsewhere, that this is another copy of the table's file.

import { signal } from "@preact/signals";
import type { Seat } from "../seat/seat";

/** Nobody stands at a television to put one away. */
const WATCHED_MS = 60_000;
const MOST_ALERTS = 3;

interface Alert {
  text: string;
  /** It may stay in sight when the screen is turned to others. */
  isHarmless: boolean;
  /** It says where the table was, which is wrong once the clock has moved. */
  isRecollection?: boolean;
}

export class Alerts {
  private readonly raised = signal<Alert[]>([]);
  /** Which copy of the table's file the hub greeted with. */
  private copy?: string;

  constructor(private readonly seat: Seat) {
    const { link, storage, table } = seat;
    link.on("table", ({ copy }) => (this.copy = copy));
    link.on("notice", ({ text }) => {
      if (text) this.raise({ text, isHarmless: storage.isConcealed && !table.isVeiled.value });
    });
    link.on("welcome", ({ notices, lasting_notice }) => {
      const text = lasting_notice === undefined ? undefined : notices?.[lasting_notice];
      if (text) this.raise({ text, isHarmless: true, isRecollection: true });
    });
    link.on("news", ({ entries }) => {
      if (!entries?.some(({ kind }) => kind === "loop" || kind === "time")) return;
      this.raised.value = this.raised.value.filter(({ isRecollection }) => !isRecollection);
    });
  }

  get shown() {
    return this.raised.value.filter(
      ({ isHarmless }) => isHarmless || !this.seat.storage.isConcealed,
    );
  }

  putAway(alert: Alert) {
    this.raised.value = this.raised.value.filter((one) => one !== alert);
  }

  clear() {
    this.raised.value = [];
  }

  /** Once seated. This alert outlasts a reload and a retraction, which the others do not. */
  compareCopies() {
    const { storage, table } = this.seat;
    if (storage.copy && storage.copy !== this.copy) storage.set({ hasChangedCopy: true });
    storage.copy = this.copy;
    if (storage.all.hasChangedCopy && table.isWatcher.value) {
      setTimeout(() => this.acceptCopy(), WATCHED_MS);
    }
  }

  acceptCopy() {
    this.seat.storage.set({ hasChangedCopy: undefined });
  }

  private raise(alert: Alert) {
    const others = this.raised.value.filter(({ text }) => text !== alert.text);
    this.raised.value = [...others, alert].slice(-MOST_ALERTS);
    if (this.seat.table.isWatcher.value) setTimeout(() => this.putAway(alert), WATCHED_MS);
  }
}

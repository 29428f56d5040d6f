// The log as this seat reads it, with the answers that only this screen was given.

import { signal } from "@preact/signals";
import type { Link } from "./link";

export interface Told {
  key: string;
  entry: Wire.Entry;
  /** It is the first that this seat missed while it was away. */
  isFirstMissed?: boolean;
  /** Which news it came with, from 1. One that came with a welcome or a page has none. */
  news?: number;
  /** It came as news. */
  isFresh?: boolean;
}

export class Log {
  /** Oldest first. An answer is an entry of the kind `answer`, with all its lines in `details`. */
  readonly told = signal<Told[]>([]);
  /** The cursor for the entries before these. */
  readonly older = signal<string | undefined>(undefined);
  private answers = 0;
  private newsCount = 0;
  private isPageAwaited = false;

  constructor(private readonly link: Link) {
    link.on("welcome", ({ log = [], older, missed_from }) => {
      this.told.value = log.map((entry) => {
        return { key: entry.id ?? "", entry, isFirstMissed: entry.id === missed_from };
      });
      this.older.value = older;
      this.isPageAwaited = false;
    });
    link.on("news", ({ entries }) => {
      if (!entries) return;
      const news = ++this.newsCount;
      const fresh = entries.map((entry) => ({ key: entry.id ?? "", entry, news, isFresh: true }));
      this.told.value = [...this.told.value, ...fresh];
    });
    link.on("page", ({ entries = [], older }) => {
      // A welcome has come since it was asked for, and the page may not join on to that.
      if (!this.isPageAwaited) return;
      const earlier = entries.map((entry) => ({ key: entry.id ?? "", entry }));
      this.told.value = [...earlier, ...this.told.value];
      this.older.value = older;
      this.isPageAwaited = false;
    });
  }

  /** For this screen alone. */
  addAnswer(details: Wire.Span[][], { quiet = false } = {}) {
    const entry = { kind: "answer", details, quiet };
    this.told.value = [
      ...this.told.value,
      { key: `answer ${++this.answers}`, entry, news: this.newsCount },
    ];
  }

  askForOlder() {
    if (!this.older.value || this.isPageAwaited) return;
    this.isPageAwaited = true;
    this.link.send({ type: "older", cursor: this.older.value });
  }

  clear() {
    this.told.value = [];
    this.older.value = undefined;
  }
}

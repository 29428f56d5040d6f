// Panels are laid out by the hub, and go stale with any news.

import { effect, type Signal, signal, untracked } from "@preact/signals";
import type { Lean } from "./lean";
import type { Link } from "./link";
import type { Table } from "./table";

export interface Wanted {
  name: string;
  words: string;
  /** Where it is kept, if two of one name are wanted at once. */
  slot: string;
}

interface Slot {
  held: Signal<{ panel: Wire.Panel; words: string } | undefined>;
  /** The words and the edition that it was last asked for with. */
  asked?: string;
  isAwaited: Signal<boolean>;
}

export class Panels {
  /** Rises whenever the panels that are held may have gone stale. */
  private readonly edition = signal(0);
  private readonly slots = new Map<string, Slot>();
  /** A panel does not say what it answers, but answers come in order. */
  private readonly takers: ((panel?: Wire.Panel) => void)[] = [];

  constructor(
    private readonly link: Link,
    private readonly table: Table,
    private readonly lean: Lean,
  ) {
    link.on("panel", (panel) => this.takers.shift()?.(panel));
    link.on("table", () => this.dropTakers());
    link.on("lost", () => this.dropTakers());
    link.on("news", () => this.outdate());
    link.on("welcome", () => this.forget());
  }

  /** The panel as it is now, which news will not refresh. There is none while the link is down. */
  ask(name: string, words = ""): Promise<Wire.Panel | undefined> {
    return new Promise((resolve) => {
      if (this.table.isLive.peek()) this.send({ name, words, slot: name }, resolve);
      else resolve(undefined);
    });
  }

  /** As it was last sent, which may be for other words. */
  held(slot: string) {
    return this.slot(slot).held.value;
  }

  /** Keeps a panel up to date, with one request at a time, until what it returns is called. */
  follow(wanted: Wanted) {
    const slot = this.slot(wanted.slot);
    return effect(() => {
      const asking = `${this.edition.value} ${wanted.words}`;
      if (!this.table.isLive.value || slot.isAwaited.value || slot.asked === asking) return;
      slot.asked = asking;
      slot.isAwaited.value = true;
      untracked(() =>
        this.send(wanted, (panel) => {
          if (panel) slot.held.value = { panel, words: wanted.words };
          slot.isAwaited.value = false;
        }),
      );
    });
  }

  /** Whether the hub has answered every request for a panel. */
  get isSettled() {
    return this.takers.length === 0;
  }

  /** For what changes with time alone, too. */
  outdate() {
    this.edition.value++;
  }

  forget() {
    for (const { held } of this.slots.values()) held.value = undefined;
    this.outdate();
  }

  private slot(name: string) {
    const slot = this.slots.get(name) ?? { held: signal(undefined), isAwaited: signal(false) };
    this.slots.set(name, slot);
    return slot;
  }

  private send({ name, words, slot }: Wanted, take: (panel?: Wire.Panel) => void) {
    this.takers.push(take);
    this.link.send({ type: "panel", name, words, held: this.lean.heldPanel(slot) });
  }

  private dropTakers() {
    for (const take of this.takers.splice(0)) take();
  }
}

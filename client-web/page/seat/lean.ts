// The hub sends only what this page lacks. Here its stock and patches are made into whole updates.

import { bucketOf, bucketSums, checksum, patched } from "./checksums";
import type { Link } from "./link";
import { applyChange, type Table } from "./table";

const MOST_BUCKETS = 1024;
/** As many as a welcome has. */
const ENTRIES_KEPT = 100;

export class Lean {
  private stock: Wire.PublicSnapshot[] = [];
  private buckets = 0;
  private catalogueSum = 0;
  private newest: Wire.Entry[] = [];
  /** This and the panels are JSON, as the hub wrote it. */
  private status = "";
  /** By the slot that each was asked for. */
  private readonly panels = new Map<string, string>();
  /** The panels that are asked for, each with the text that its patch will start from. */
  private asked: { slot: string; text: string }[] = [];

  constructor(
    private readonly link: Link,
    private readonly table: Table,
  ) {
    link.complete = (update) => this.completed(update);
    link.on("retraction", () => this.panels.clear());
  }

  hello(): Wire.Hello {
    const cards = this.table.cards.value;
    this.buckets = Math.min(cards.size, MOST_BUCKETS);
    const held = {
      cards: bucketSums(cards.values(), this.buckets),
      catalogue: this.table.catalogue.value.length > 0 ? this.catalogueSum : 0,
      log: this.newest.map((entry) => checksum(JSON.stringify(entry))),
    };
    return { lean: true, gzip: this.link.canUnzip, held };
  }

  /** The `held` of a request for a panel, which must then be sent. */
  heldPanel(slot: string) {
    const text = this.panels.get(slot) ?? "";
    this.asked.push({ slot, text });
    return checksum(text);
  }

  forget() {
    this.newest = [];
    this.status = "";
    this.panels.clear();
  }

  private completed(update: Wire.Update): Wire.Update | undefined {
    switch (update.type) {
      case "table":
        this.stock = [];
        this.asked = [];
        break;
      case "stock":
        this.stock.push(update);
        return undefined;
      case "welcome":
        if (update.basis) this.completeWelcome(update, update.basis);
        this.newest = update.log?.slice(-ENTRIES_KEPT) ?? [];
        break;
      case "news":
        this.newest = this.newest.concat(update.entries ?? []).slice(-ENTRIES_KEPT);
        if (!update.status_patch) break;
        this.status = patched(this.status, update.status_patch);
        update.status = JSON.parse(this.status);
        break;
      case "panel":
        this.asked.shift();
        break;
      case "panel_patch":
        return { type: "panel", ...this.patchedPanel(update.patch) };
    }
    return update;
  }

  private patchedPanel(patch?: Wire.Splice[]): Wire.Panel {
    const { slot = "", text = "" } = this.asked.shift() ?? {};
    const whole = patched(text, patch);
    // If it does not parse, nothing is held.
    this.panels.delete(slot);
    const panel = JSON.parse(whole);
    this.panels.set(slot, whole);
    return panel;
  }

  private completeWelcome(welcome: Wire.Welcome, basis: Wire.WelcomeDelta) {
    const stock = this.stock.splice(0);

    const stale = new Set(basis.stale);
    const held = basis.keeps_cards ? [...this.table.cards.value.values()] : [];
    const kept = held.filter(({ id }) => !stale.has(bucketOf(id, this.buckets)));
    const sent = stock.flatMap(({ cards = [] }) => cards);
    const cards = new Map(kept.concat(sent).map((card) => [card.id, card]));
    for (const change of basis.changes ?? []) applyChange(cards, change);
    welcome.cards = [...cards.values()];

    const entries = this.newest.concat(stock.flatMap(({ entries = [] }) => entries));
    const known = new Map(entries.map((entry) => [entry.id, entry]));
    welcome.log = welcome.log?.map((one) => (one.kind ? one : (known.get(one.id) ?? one)));

    const fresh = stock.flatMap(({ catalogue = [] }) => catalogue);
    welcome.catalogue = basis.keeps_catalogue ? this.table.catalogue.value : fresh;
    this.catalogueSum = basis.catalogue ?? 0;

    this.status = basis.status ?? "{}";
    welcome.status = JSON.parse(this.status);
  }
}

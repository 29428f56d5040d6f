// This seat's copy of the table, kept as the hub tells it.

import { computed, signal } from "@preact/signals";
import type { Link } from "./link";
import type { Storage } from "./storage";

/** No card is changed in place, so a view can tell that it is the same one. */
export function applyChange(cards: Map<string, Wire.Card>, change: Wire.CardChange) {
  if (change.change === "card") return void cards.set(change.card.id, change.card);
  if (change.change === "card_gone") return void cards.delete(change.id);
  const card = cards.get(change.id);
  if (!card) return;
  if (change.change === "about") return void cards.set(card.id, { ...card, about: change.about });
  if (change.change !== "row" && change.change !== "row_gone") return;

  const order = change.change === "row" ? (change.row.order ?? 0) : change.order;
  const rows = (card.rows ?? []).filter((row) => (row.order ?? 0) !== order);
  if (change.change === "row") rows.push(change.row);
  rows.sort((one, other) => (one.order ?? 0) - (other.order ?? 0));
  cards.set(card.id, { ...card, rows });
}

export class Table {
  readonly id = signal("");
  readonly title = signal("");
  /** Welcomed on the socket that is open now. */
  readonly isLive = signal(false);
  readonly isWatcher = signal(false);
  readonly status = signal<Wire.Status>({});
  readonly seats = signal<Wire.Seat[]>([]);
  readonly catalogue = signal<Wire.VerbHelp[]>([]);
  readonly cards = signal<ReadonlyMap<string, Wire.Card>>(new Map());

  /** The curtain is drawn here, but the hub has yet to take its secrets back. */
  readonly isVeiled = computed(() =>
    Boolean(this.storage.get("curtain") && !this.status.value.curtain),
  );

  private readonly isGmOfANight = computed(() => {
    const { gm, gauges = [] } = this.status.value;
    return Boolean(gm) && gauges.some(({ name }) => name === "time");
  });

  constructor(
    link: Link,
    private readonly storage: Storage,
  ) {
    link.on("table", ({ id = "", title = "Garou" }) => {
      this.id.value = id;
      this.title.value = title;
    });
    link.on("welcome", (welcome) => {
      this.isLive.value = true;
      this.replace(welcome);
    });
    link.on("news", (news) => this.apply(news));
    link.on("lost", () => (this.isLive.value = false));
  }

  /** The PC that this seat has chosen to act for, while it still may. */
  get actingPc() {
    const chosen = this.storage.get("pc");
    return this.status.value.pcs?.find((pc) => pc.playable && pc.card === chosen);
  }

  /** This seat is the GM of a night, and nobody else is looking. */
  get hasScreen() {
    return this.isGmOfANight.value && !this.storage.isConcealed;
  }

  /**
   * The roll, answer, scene and night that an offer or an act is for: its own, or else those in
   * play now. The hub refuses an act whose target has gone.
   */
  targetOf({ target }: { target?: string }) {
    return target || this.status.peek().target;
  }

  verbCalled(name: string | undefined) {
    return this.catalogue.value.find((verb) => verb.name === name);
  }

  /** With no seat, the page holds nothing of the table. */
  drop() {
    this.isLive.value = false;
    this.replace({});
  }

  private replace(welcome: Wire.Welcome) {
    this.isWatcher.value = welcome.seat === undefined;
    this.status.value = welcome.status ?? {};
    this.seats.value = welcome.seats ?? [];
    this.catalogue.value = welcome.catalogue ?? [];
    this.cards.value = new Map(welcome.cards?.map((card) => [card.id, card]));
  }

  private apply(news: Wire.News) {
    if (news.status) this.status.value = news.status;
    if (news.seats) this.seats.value = news.seats;
    if (!news.cards) return;
    const cards = new Map(this.cards.value);
    for (const change of news.cards) applyChange(cards, change);
    this.cards.value = cards;
  }
}

// Which tab is in sight, which have news, and the browser's Back.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Seat } from "../seat/seat";
import type { Notices } from "./notices";
import type { Sheets } from "./sheets";

export const NOW = "now";
/** A typed line may turn to one that the table has not used yet. */
const TITLES: Record<string, string> = {
  map: "Town",
  night: "Night",
  notebook: "Clues",
  threads: "Threads",
};

export class Tabs {
  /** What is sought among the cards. It is the user's typing, which the curtain clears. */
  readonly sought = signal("");
  readonly withNews = signal<string[]>([]);
  private readonly wide = matchMedia("(min-width: 900px)");
  /** The story stays beside every tab. */
  readonly isWide = signal(this.wide.matches);

  readonly current = computed(() => {
    const tab = this.seat.storage.get("tab") ?? NOW;
    return tab in TITLES || this.offered.some(({ name }) => name === tab) ? tab : NOW;
  });
  readonly isStoryInSight = computed(() => this.isWide.value || this.current.value === NOW);

  /** A sheet's entry in the history outlasts the sheet, since taking it off would race with the next. */
  private isAtSheet = Boolean(history.state?.isSheet);

  constructor(
    private readonly seat: Seat,
    private readonly sheets: Sheets,
    private readonly notices: Notices,
  ) {
    this.wide.onchange = () => (this.isWide.value = this.wide.matches);
    seat.link.on("news", ({ tabs = [] }) => {
      const unseen = tabs.filter((tab) => tab !== this.current.value && !this.hasNews(tab));
      if (unseen.length > 0) this.withNews.value = [...this.withNews.value, ...unseen];
    });
    effect(() => {
      if (!seat.table.isLive.value) return;
      const place = { tab: this.current.value, hasSheet: sheets.isOpen.value };
      untracked(() => this.record(place));
    });
    addEventListener("popstate", ({ state }) => state && this.goBack(state));
  }

  private get offered() {
    return this.seat.table.status.value.tabs ?? [];
  }

  get all(): Wire.Tab[] {
    const tabs = [{ name: NOW, title: "Now" }, ...this.offered];
    const name = this.current.value;
    return tabs.some((tab) => tab.name === name) ? tabs : [...tabs, { name, title: TITLES[name] }];
  }

  hasNews(tab: string) {
    return this.withNews.value.includes(tab);
  }

  turnTo(tab: string) {
    this.notices.clearPassing();
    this.withNews.value = this.withNews.value.filter((name) => name !== tab);
    this.seat.storage.set({ tab });
  }

  /** The history holds no words of the table. */
  private record({ tab, hasSheet }: { tab: string; hasSheet: boolean }) {
    if (!history.state) history.replaceState({ tab }, "");
    else if (history.state.tab !== tab) {
      history[history.state.isSheet ? "replaceState" : "pushState"]({ tab }, "");
    }
    if (hasSheet && !history.state.isSheet) history.pushState({ tab, isSheet: true }, "");
    this.isAtSheet = Boolean(history.state.isSheet);
  }

  private goBack({ tab, isSheet = false }: { tab: string; isSheet?: boolean }) {
    const wasStale = this.isAtSheet && !this.sheets.isOpen.value && tab === this.current.value;
    this.isAtSheet = isSheet;
    if (wasStale) return history.back();
    batch(() => {
      this.sheets.dismiss();
      if (tab !== this.current.value) this.turnTo(tab);
    });
  }
}

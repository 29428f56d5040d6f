// The input line, with the hub's completions and what Enter would do.

import { computed, signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import { verbTitle } from "../text/text";
import type { Forms } from "./forms";
import type { Notices } from "./notices";

export class InputLine {
  /** The last that came. It stays in sight until the next, so that nothing flickers. */
  readonly hint = signal<Wire.Hint | undefined>(undefined);
  readonly selected = signal(-1);
  readonly completions = computed(
    () => this.hint.value?.completions?.filter(({ text }) => text !== this.text) ?? [],
  );

  private asks = 0;
  /** The line has changed since the hub last said what it makes of it. */
  private isAhead = false;
  /** Tab was pressed before the completions had come. */
  private isTabHeld = false;
  /** Never stored, since a line may be secret. */
  private history: string[] = [];
  private recalled = 0;

  constructor(
    private readonly seat: Seat,
    private readonly forms: Forms,
    private readonly notices: Notices,
  ) {
    seat.link.on("news", () => this.refresh());
  }

  get text() {
    return this.seat.storage.get("line") ?? "";
  }

  /** `target` is of the offer that it came from. */
  set(line: string, target?: string) {
    this.seat.storage.set({ line, target: line.trim() ? target : undefined });
    this.selected.value = -1;
    this.isAhead = true;
    this.isTabHeld = false;
    this.refresh();
  }

  /** It stays aimed at what it was. */
  rewrite(line = "") {
    this.set(line, this.seat.storage.all.target);
  }

  typed(line: string) {
    this.notices.dropRefusals(() => true);
    this.recalled = 0;
    this.rewrite(line);
  }

  /** Returns whether the key was the line's to use. */
  pressed({ key, shiftKey }: KeyboardEvent) {
    const completions = this.isAhead ? [] : this.completions.value;
    const chosen = completions[this.selected.value];
    const isTab = key === "Tab" && !shiftKey;
    if (key === "ArrowDown" || key === "ArrowUp") this.step(key === "ArrowUp" ? -1 : 1);
    else if (key === "Enter" && chosen) this.rewrite(chosen.text);
    else if (isTab && completions.length > 0) this.rewrite((chosen ?? completions[0]).text);
    else if (isTab && this.isAhead && !this.isTabHeld) this.isTabHeld = true;
    else if (key === "Escape" && this.text) this.set("");
    else return false;
    return true;
  }

  send() {
    const { line = "", target } = this.seat.storage.all;
    if (!line.trim()) return;
    const hint = this.isAhead ? undefined : this.hint.value;
    this.recalled = 0;
    this.set("");
    this.notices.clear();

    if (hint?.incomplete && hint.act) {
      const typed = Object.keys(hint.act.fields ?? {});
      return this.forms.begin({ title: verbTitle(hint.act.verb), act: hint.act, typed, target });
    }
    this.history.push(line);
    this.seat.acts.play({ line, target }, { draft: { line, target } });
  }

  forgetHistory() {
    if (this.recalled > 0) this.set("");
    this.history = [];
    this.recalled = 0;
  }

  dropHint() {
    this.asks++;
    this.hint.value = undefined;
  }

  async refresh() {
    const ask = ++this.asks;
    const { line = "", target } = this.seat.storage.all;
    const hint = line.trim() ? await this.seat.hints.ask({ line, target }) : undefined;
    if (ask !== this.asks) return;
    this.hint.value = hint;
    const first = this.isTabHeld ? this.completions.value[0] : undefined;
    this.isAhead = this.isTabHeld = false;
    if (first) this.rewrite(first.text);
  }

  /** Through the completions, or else through the lines that were sent. */
  private step(by: number) {
    const count = this.isAhead ? 0 : this.completions.value.length;
    if (count > 0 && this.recalled === 0) {
      const from = this.selected.value < 0 && by < 0 ? 0 : this.selected.value;
      this.selected.value = (from + by + count) % count;
    } else if (this.recalled > 0 || !this.text) {
      this.recalled = Math.max(0, Math.min(this.history.length, this.recalled - by));
      this.set(this.history[this.history.length - this.recalled] ?? "");
    }
  }
}

// What stands above the moves for a while: refusals, and news that came while the story was out of sight.

import { signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import type { Announcer } from "./announcer";

export const OUT_OF_REACH = "The table is out of reach. Try again when it is back.";

export interface Refusal {
  text: string;
  offers?: Wire.Offer[];
  /** What was refused. */
  move?: Wire.Play;
}

export class Notices {
  readonly refusals = signal<Refusal[]>([]);
  readonly news = signal<Wire.Entry[]>([]);
  /** The seat's last act has follow-ups that the user has yet to put away. */
  readonly hasFollowUps = signal(false);
  /** A browser may hold a download back, so there is another way to it. */
  readonly saved = signal<Wire.ExportFile | undefined>(undefined);

  constructor(
    private readonly seat: Seat,
    private readonly announcer: Announcer,
  ) {
    // A refusal goes when its cause does: the link is back, or the move would now be played.
    seat.link.on("welcome", () => this.dropRefusals(({ text }) => text === OUT_OF_REACH));
    seat.link.on("news", () => this.refusals.value.forEach((one) => this.reconsider(one)));
  }

  /** Acts that a dropped link held are answered together, so a refusal joins those on show. */
  refuse(refusal: Refusal) {
    this.dropRefusals(({ text }) => text === refusal.text);
    this.refusals.value = [...this.refusals.value, refusal];
    this.announcer.say(refusal.text);
  }

  /** Leaves only what there is still to choose. */
  clearPassing() {
    this.dropRefusals(() => true);
    if (this.news.value.length > 0) this.news.value = [];
  }

  clear() {
    this.clearPassing();
    this.hasFollowUps.value = false;
    this.saved.value = undefined;
  }

  dropRefusals(isOver: (refusal: Refusal) => boolean) {
    const standing = this.refusals.value;
    if (standing.some(isOver)) this.refusals.value = standing.filter((one) => !isOver(one));
  }

  private async reconsider(refusal: Refusal) {
    if (!refusal.move) return;
    const { line, act, target, pc } = refusal.move;
    const hint = await this.seat.hints.ask({ line, act, target, pc });
    if (hint && !hint.refused) this.dropRefusals((one) => one === refusal);
  }
}

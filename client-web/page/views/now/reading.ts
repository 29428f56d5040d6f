// Keeps the newest happening whole in sight: the rest of the column gives way, by steps, and the
// story follows the news unless somebody is reading back.

import { signal } from "@preact/signals";
import { haveFontsCome } from "../../picture/art";

/** At 1 the picture is a strip, at 2 what waits is one line, and at 3 and 4 the type is smaller. */
const TIGHTEST = 4;
const NEAR_END_PX = 40;
const MARGIN_PX = 6;
const MARK_PX = 18;
const ROOMY_PX = 300;

export class Reading {
  readonly isFollowing = signal(true);
  private story?: HTMLElement;
  private lastTop = 0;
  private lastRest = -1;
  /** Earlier entries are on their way in above, and what is being read must stay where it is. */
  private heldFromEnd?: number;
  private frame = 0;

  /** Returns what stops it. */
  watch(story: HTMLElement) {
    const column = story.parentElement as HTMLElement;
    const refit = () => {
      cancelAnimationFrame(this.frame);
      this.frame = requestAnimationFrame(() => this.fit(story, column));
    };
    const changes = new MutationObserver(refit);
    const sizes = new ResizeObserver(() => this.fit(story, column));
    this.story = story;
    changes.observe(column, { subtree: true, childList: true, characterData: true });
    sizes.observe(column);
    const stopAwaitingFonts = haveFontsCome.subscribe(refit);
    return () => {
      changes.disconnect();
      sizes.disconnect();
      stopAwaitingFonts();
      cancelAnimationFrame(this.frame);
      delete column.dataset.tight;
    };
  }

  follow() {
    this.isFollowing.value = true;
    if (this.story) this.story.scrollTop = this.restingTop(this.story);
  }

  /** Only scrolling up lets go: the story also leaves its end when news lengthens it. */
  scrolled(story: HTMLElement) {
    const isAtRest = story.scrollTop > this.restingTop(story) - NEAR_END_PX;
    if (isAtRest || story.scrollTop < this.lastTop) this.isFollowing.value = isAtRest;
    this.lastTop = story.scrollTop;
    this.markWhatIsAbove(story);
  }

  holdPlace() {
    this.isFollowing.value = false;
    if (this.story) this.heldFromEnd = this.story.scrollHeight - this.story.scrollTop;
  }

  restorePlace() {
    if (this.story && this.heldFromEnd)
      this.story.scrollTop = this.story.scrollHeight - this.heldFromEnd;
    this.heldFromEnd = undefined;
  }

  /** The end, or else the top of a happening that is too long for any screen. */
  private restingTop(story: HTMLElement) {
    const newest = story.querySelector<HTMLElement>(".newest");
    const end = story.scrollHeight - story.clientHeight;
    return Math.min(end, newest ? newest.offsetTop - MARGIN_PX : end);
  }

  /** Some of what has just happened is out of sight, and there is room to say so above the newest. */
  private markWhatIsAbove(story: HTMLElement) {
    const topOf = (selector: string) =>
      (story.querySelector<HTMLElement>(selector)?.offsetTop ?? Infinity) - story.scrollTop;
    story.toggleAttribute("data-cut", topOf(".lately") < -MARGIN_PX && topOf(".newest") > MARK_PX);
  }

  private fit(story: HTMLElement, column: HTMLElement) {
    if (!this.isFollowing.value) return;
    const hasRoomFor = (selector: string) => {
      const first = story.querySelector<HTMLElement>(selector);
      return !first || story.scrollHeight - first.offsetTop + MARGIN_PX <= story.clientHeight;
    };
    const steps: string[] = [];
    column.dataset.tight = "";
    // On a small screen, the first two steps are for all that has just happened.
    const wanted = () =>
      steps.length < 2 && story.clientHeight < ROOMY_PX ? ".lately" : ".newest";
    while (steps.length < TIGHTEST && !hasRoomFor(wanted())) {
      steps.push(String(steps.length + 1));
      column.dataset.tight = steps.join(" ");
    }
    const rest = this.restingTop(story);
    if (rest !== this.lastRest || story.scrollTop < rest) story.scrollTop = rest;
    this.markWhatIsAbove(story);
    this.lastRest = rest;
    this.lastTop = story.scrollTop;
  }
}

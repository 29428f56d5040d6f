// The curtain, and a borrowed view: both turn the screen to other eyes. The hub keeps secrets from
// a curtained connection; until it has answered, and whether or not it can, the page shows nothing
// of the table at all.

import { batch } from "@preact/signals";
import type { Draft } from "../seat/storage";
import type { Desk } from "./desk";

function apart({ line, target, form }: Draft = {}): Draft[] {
  return [...(line ? [{ line, target }] : []), ...(form ? [{ form }] : [])];
}

export class Curtain {
  /** The hub has yet to agree with what was last asked for. */
  private isAsking = false;

  constructor(private readonly desk: Desk) {
    desk.seat.link.on("welcome", ({ status = {} }) => this.agreeWith(status));
  }

  toggle() {
    const { link, storage, table } = this.desk.seat;
    const drawn = !storage.all.curtain;
    batch(() => this.conceal(drawn, storage.all.viewing));
    this.isAsking = true;
    if (table.isLive.value) link.send({ type: "curtain", drawn });
  }

  private agreeWith({ curtain: drawn = false, viewing }: Wire.Status) {
    const { link, storage } = this.desk.seat;
    const wanted = this.isAsking ? (storage.all.curtain ?? false) : drawn;
    // Secrets may have come in while the table was veiled.
    if (drawn && this.isAsking) this.desk.clearNews();
    this.conceal(wanted, viewing);
    this.isAsking = drawn !== wanted;
    if (this.isAsking) link.send({ type: "curtain", drawn: wanted });
  }

  private conceal(curtain: boolean, viewing: string | undefined) {
    const { returned, seat } = this.desk;
    const { storage } = seat;
    const { line, target, form, behindCurtain, ...before } = storage.all;
    if (curtain === (before.curtain ?? false) && viewing === before.viewing) return;
    const wasConcealed = storage.isConcealed;
    storage.set({ curtain, viewing });
    this.desk.clearNews();

    if (storage.isConcealed) {
      if (wasConcealed) apart({ line, target, form }).forEach((draft) => returned.hold(draft));
      else storage.set({ behindCurtain: { line, target, form } });
      this.desk.clearTyping();
    } else {
      storage.set({ behindCurtain: undefined });
      for (const draft of apart(behindCurtain)) returned.putBackOrHold(draft);
      returned.putBackHeld();
    }
  }
}

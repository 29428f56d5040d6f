// Taking the hub's offers. A whole line is played, and the hub turns a begun one into a form.

import { signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import { capitalised, type Line, plain } from "../text/text";
import type { Forms } from "./forms";
import { type Notices, OUT_OF_REACH } from "./notices";
import type { Sheets } from "./sheets";

export class Offers {
  /** How many taps wait for a word from the hub before anything can open. */
  readonly asking = signal(0);
  /** Only the last tap opens anything. */
  private taps = 0;

  constructor(
    private readonly seat: Seat,
    private readonly sheets: Sheets,
    private readonly forms: Forms,
    private readonly notices: Notices,
  ) {
    // What is on its way may hold words that must now go.
    seat.link.on("retraction", () => this.taps++);
  }

  take(offer: Wire.Offer) {
    if (!offer.ready) return void this.lookInto(offer);
    this.notices.clear();
    this.sheets.close();
    this.seat.acts.play({ line: offer.line, target: offer.target }, { label: offer.label });
  }

  /**
   * Asks the hub first. An offer that is only begun gets its form, and so does one that would roll a
   * die that it does not name.
   */
  async lookInto(offer: Wire.Offer) {
    const target = this.seat.table.targetOf(offer);
    this.notices.clear();
    const reply = await this.ask(this.seat.hints.ask({ line: offer.line, target, pointed: true }));
    if (!reply) return;

    const hint = reply.answer;
    const namesItsDice = !hint?.dice || hint.dice === offer.dice;
    if (hint && offer.ready && namesItsDice) return this.take({ ...offer, target });
    if (hint?.act)
      return this.forms.begin({ title: capitalised(offer.label), act: hint.act, target });
    this.sheets.close();
    this.notices.refuse({ text: hint ? (hint.text ?? "") : OUT_OF_REACH, offers: hint?.offers });
  }

  /** A sheet may outlast the night that it was opened in, so its offers are aimed now. */
  aimed(offers: Wire.Offer[] = []) {
    return offers.map((offer) => ({ ...offer, target: this.seat.table.targetOf(offer) }));
  }

  /** Opens a row with all that can be done about it. One that can only be read is read at once. */
  pickUp(title: string, lines: Line[], offers: Wire.Offer[] = []) {
    const isOnlyRead = offers.length === 1 && this.seat.table.verbCalled(offers[0].verb)?.reads;
    if (isOnlyRead) this.take(offers[0]);
    else this.sheets.open({ kind: "event", title, lines, offers: this.aimed(offers) });
  }

  /** Somebody has been dragged to a place. */
  async drop(card: string, place: string) {
    const reply = await this.ask(this.seat.panels.ask("moving", card));
    if (!reply || this.sheets.isOpen.value) return;
    const panel = reply.answer;
    if (!panel) return this.notices.refuse({ text: OUT_OF_REACH });

    const rows = panel.sections?.flatMap(({ rows = [] }) => rows);
    const { text, offers = [] } = rows?.find((row) => row.card === place) ?? {};
    if (offers.length === 0) this.notices.refuse({ text: `You cannot move ${panel.title} there.` });
    else if (offers.length === 1) this.take(offers[0]);
    else this.sheets.open({ kind: "offers", title: `${panel.title} to ${plain(text)}`, offers });
  }

  /** Nothing, if it is no longer wanted: it may name a secret, and the curtain may have fallen. */
  private async ask<Answer>(question: Promise<Answer>) {
    const { storage } = this.seat;
    const wasConcealed = storage.isConcealed;
    const tap = ++this.taps;
    this.asking.value++;
    const answer = await question;
    this.asking.value--;
    const isOnShow = (storage.isConcealed && !wasConcealed) || this.sheets.isPoster.value;
    return tap === this.taps && !isOnShow ? { answer } : undefined;
  }
}

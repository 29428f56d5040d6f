// What the hub says to this seat's own acts: done, refused, or "are you sure?".

import type { Sent } from "../seat/storage";
import { type Line, plain } from "../text/text";
import type { Desk } from "./desk";
import type { Door } from "./door";
import { download } from "./saving";
import { NOW } from "./tabs";

/** On a phone, a longer answer than this is read in a sheet. */
const MOST_LINES_IN_THE_STORY = 6;

export class Answers {
  private readonly seat = this.desk.seat;
  /** Where the seat was and what waited for it, before the last news. */
  private before: Wire.Status = {};
  private latest: Wire.Status = {};

  constructor(
    private readonly desk: Desk,
    private readonly door: Door,
  ) {
    const { link, table } = this.seat;
    link.on("done", (done) => this.done(done));
    link.on("refused", (refusal) => this.refused(refusal));
    link.on("confirm", (question) => this.confirm(question));
    link.on("welcome", () => (this.before = this.latest = table.status.value));
    link.on("news", ({ invitation }) => {
      this.before = this.latest;
      this.latest = table.status.value;
      // The code has changed, so the one on show would let nobody in.
      if (invitation && desk.sheets.isPoster.value) this.invite(invitation);
    });
  }

  /** An answer to something asked in private must not show once the screen is turned to others. */
  private isOvertaken({ wasConcealed }: Sent) {
    return this.seat.table.isVeiled.value || (this.seat.storage.isConcealed && !wasConcealed);
  }

  private done(done: Wire.Done) {
    const { acts, parts } = this.seat;
    const sent = acts.answered(done.id);
    const whole = parts.join(done);
    if (!sent) return;
    if (!whole) return acts.sendAnew(sent);

    const { lines, offers, effect } = whole;
    if (effect?.do === "quit") return this.door.leave();
    if (effect?.do === "forget") return this.door.leaveAndForget();
    if (effect?.do === "save") download(effect);
    if (this.isOvertaken(sent) || (effect && this.show(effect))) return;

    if (effect?.do === "save") this.desk.notices.saved.value = effect;
    this.desk.notices.hasFollowUps.value = true;
    this.followThePc();
    if (lines) this.tell(lines, offers);
  }

  /** An act that takes the PC somewhere, or gives it something to settle, goes on in Now. */
  private followThePc() {
    const { before, latest } = this;
    const { sheets, tabs } = this.desk;
    this.before = latest;
    const hasMoved = latest.scene?.title !== before.scene?.title && !latest.gm;
    const matter = latest.waiting?.[0];
    const isCalled = matter && !before.waiting?.some(({ id }) => id === matter.id);
    if ((hasMoved || isCalled) && !sheets.isOpen.value && !tabs.isStoryInSight.value)
      tabs.turnTo(NOW);
  }

  private tell(lines: Line[], offers?: Wire.Offer[]) {
    const { announcer, notices, sheets, tabs } = this.desk;
    const isLong = lines.length > MOST_LINES_IN_THE_STORY && !tabs.isWide.value;
    const isUnseen = !tabs.isStoryInSight.value;
    const hasNews = notices.news.value.length > 0;
    if ((isLong || (isUnseen && !hasNews)) && !sheets.isOpen.value && !notices.saved.value) {
      return sheets.open({ kind: "offers", title: "For you alone", lines, offers });
    }
    this.seat.log.addAnswer(lines);
    announcer.say(lines.map(plain).join("\n"));
    // An act's ripples go under its news.
    if (isUnseen) notices.news.value = [...notices.news.value, { kind: "answer", details: lines }];
  }

  /** Returns whether the effect says all that the answer's lines do. */
  private show(effect: Wire.Effect) {
    const { forms, sheets, tabs } = this.desk;
    const isCard = effect.do === "show_card" && this.seat.table.cards.value.has(effect.id);
    if (effect.do === "show_panel" && effect.name !== "unpublished") tabs.turnTo(effect.name);
    else if (sheets.isOpen.value) return false;
    else if (effect.do === "show_panel") forms.open({ title: "", act: { verb: "publish" } });
    else if (effect.do === "invite") this.invite(effect);
    else if (isCard) sheets.open({ kind: "card", id: effect.id });
    else return false;
    return true;
  }

  private invite(invitation: Wire.Invitation) {
    this.desk.announcer.clear();
    this.desk.sheets.open({ kind: "invitation", invitation });
  }

  private refused(refusal: Wire.Refused) {
    const { notices, returned } = this.desk;
    const sent = this.seat.acts.answered(refusal.id);
    if (!sent) return;
    const { draft } = sent;
    // The reason is likely the curtain itself, and will have gone when the words come back.
    if (this.isOvertaken(sent)) return draft && returned.hold(draft);

    const { text = "", offers } = refusal;
    if (draft && !returned.putBack(draft, refusal)) returned.hold({ ...draft, reason: text });
    else if (!draft?.form) notices.refuse({ text, offers, move: sent.play });
  }

  private confirm({ id, text = "" }: Wire.Confirm) {
    const { forms, returned, sheets } = this.desk;
    const sent = this.seat.acts.answered(id);
    if (!sent) return;
    const { draft, label } = sent;
    if (this.isOvertaken(sent) || sheets.isPoster.value) return draft && returned.hold(draft);

    const interrupted = this.seat.storage.all.form;
    const goAhead = () => {
      sheets.close();
      this.seat.acts.play({ ...sent.play, ask_first: false }, { draft, label });
      if (interrupted) forms.open(interrupted);
    };
    sheets.open({ kind: "question", text, goAhead, wasTyped: Boolean(draft?.line) }, () => {
      if (interrupted) forms.open(interrupted);
      if (draft) returned.putBackOrHold(draft);
    });
  }
}

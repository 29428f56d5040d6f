// What the user has open and in hand, and how to take its words off the page.

import type { Seat } from "../seat/seat";
import type { Draft, Form } from "../seat/storage";
import { verbTitle } from "../text/text";
import { Alerts } from "./alerts";
import { Announcer } from "./announcer";
import { Forms } from "./forms";
import { InputLine } from "./line";
import { Notices } from "./notices";
import { Offers } from "./offers";
import { ReturnedWords } from "./returned";
import { Sheets } from "./sheets";
import { Tabs } from "./tabs";

export class Desk {
  readonly sheets = new Sheets(this.seat);
  readonly announcer = new Announcer(this.seat, this.sheets);
  readonly notices = new Notices(this.seat, this.announcer);
  readonly alerts = new Alerts(this.seat);
  readonly forms = new Forms(this.seat, this.sheets, this.notices);
  readonly line = new InputLine(this.seat, this.forms, this.notices);
  readonly offers = new Offers(this.seat, this.sheets, this.forms, this.notices);
  readonly returned = new ReturnedWords(this.seat.storage, this.sheets, this.forms, this.line);
  readonly tabs = new Tabs(this.seat, this.sheets, this.notices);

  constructor(readonly seat: Seat) {
    seat.link.on("retraction", ({ mayBeOwn }) => this.forgetRetracted(mayBeOwn));
  }

  /** What the hub has said in passing. */
  clearNews() {
    this.notices.clear();
    this.announcer.clear();
    this.line.dropHint();
  }

  /** What the user has typed or sought, and whatever they have open. */
  clearTyping() {
    this.sheets.close();
    this.line.set("");
    this.line.forgetHistory();
    this.forms.forgetSetAside();
    this.forms.notes.value = [];
    this.tabs.sought.value = "";
  }

  /** Leaves nothing of the table in the page. The stored line is for the caller to keep or drop. */
  clearAll() {
    const { line, target } = this.seat.storage.all;
    this.seat.drop();
    this.clearTyping();
    this.clearNews();
    this.alerts.clear();
    this.seat.storage.set({ line, target });
  }

  private forgetRetracted(mayBeOwn: boolean) {
    const { storage } = this.seat;
    if (mayBeOwn) this.line.forgetHistory();
    // A question gives its draft back as it is dismissed.
    if (!storage.all.form && !this.sheets.isPoster.value) this.sheets.dismiss();
    this.forms.forgetSetAside();

    const { behindCurtain, returned } = storage.all;
    const form = this.ownWords(storage.all.form);
    if (form && this.sheets.isOpen.value) this.forms.open(form);
    storage.set({
      form,
      behindCurtain: behindCurtain && this.ownDraft(behindCurtain),
      returned: returned?.map((draft) => this.ownDraft(draft)),
    });
    this.clearNews();
    this.alerts.clear();
  }

  private ownDraft({ line, target, form }: Draft): Draft {
    return { line, target, form: this.ownWords(form) };
  }

  /** Somebody else's mistake must not cost a half-filled form, so only what the hub put in it goes. */
  private ownWords(form: Form | undefined): Form | undefined {
    if (!form) return undefined;
    const { table } = this.seat;
    const { act, typed = [] } = form;
    const fixed = table.verbCalled(act.verb)?.fields?.flatMap(({ choices = [] }) => choices) ?? [];
    const names = [...table.cards.value.values()].map(({ name }) => name);
    const harmless = new Set([...fixed, ...names]);
    const kept = Object.entries(act.fields ?? {}).filter(
      ([name, value]) => typed.includes(name) || harmless.has(value),
    );
    return {
      ...form,
      title: verbTitle(act.verb),
      act: { ...act, fields: Object.fromEntries(kept) },
    };
  }
}

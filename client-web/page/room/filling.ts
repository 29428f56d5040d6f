// A verb's form while it is filled in. The hub completes its fields and says what it would do.

import { signal } from "@preact/signals";
import type { Form } from "../seat/storage";
import { capitalised } from "../text/text";
import type { Desk } from "./desk";
import type { SheetOf } from "./sheets";

/** As the hub reads a list: by semicolons if it has any. */
export function itemsOf(text = "") {
  const items = text.split(text.includes(";") ? ";" : ",");
  return items.map((item) => item.trim()).filter(Boolean);
}

function listOf(items: string[]) {
  return items.some((item) => item.includes(",")) ? `${items.join("; ")};` : items.join(", ");
}

/** What the hub last said of the form. */
interface Reading {
  hint: Wire.Hint;
  /** The field that the completions are for. */
  field?: string;
  completions?: Wire.Completion[];
  /** The form's target has gone, and its words would fit what is in play now. */
  mayRetarget?: boolean;
}

export class Filling {
  private readonly seat = this.desk.seat;
  private readonly given = this.sheet.form.act.fields ?? {};
  private readonly needed =
    this.sheet.form.needed ?? Object.keys(this.given).filter((name) => !this.given[name]);
  private target = this.sheet.form.target;
  private asks = 0;
  /** A refusal's cause can only have gone with some news. */
  private hasHadNews = false;

  readonly fields: Wire.Field[] = (this.sheet.verb.fields ?? []).map((field) => {
    return { ...field, required: field.required || this.needed.includes(field.name) };
  });
  readonly values = signal<Record<string, string>>(this.given);
  /** The fields that the user wrote, where the hub or a pick filled the others. */
  readonly typed = signal(this.sheet.form.typed ?? []);
  readonly isSecret = signal(this.sheet.form.act.secret ?? false);
  readonly refusal = signal(this.sheet.refusal);
  readonly reading = signal<Reading>({ hint: {} });
  /** The field whose completions are shown. */
  readonly active = signal(this.firstToFill());
  /** The dice that the button names, and the act that the hub named them for. */
  readonly named = signal({ dice: "", act: "" });
  /** A verb that takes a real die's result is one that may roll. */
  readonly mayRoll = this.fields.some(({ name }) => name === "rolled");

  constructor(
    private readonly desk: Desk,
    private readonly sheet: SheetOf<"form">,
  ) {}

  get act(): Wire.Act {
    const filled = this.fields.filter(({ name }) => this.valueOf(name).trim());
    const fields = Object.fromEntries(filled.map(({ name }) => [name, this.valueOf(name)]));
    return { verb: this.sheet.verb.name, fields, secret: this.isSecret.value };
  }

  get label() {
    const { dice } = this.named.value;
    return dice ? `Roll the ${dice}` : this.sheet.form.title;
  }

  valueOf(field: string) {
    return this.values.value[field] ?? "";
  }

  /** A field that the offer left open, and that this act leaves empty. */
  lackedBy({ fields = {} }: Wire.Act) {
    return this.fields.find(({ name }) => this.needed.includes(name) && !fields[name]);
  }

  set(field: string, value: string, { isTyped = false } = {}) {
    const others = this.typed.value.filter((name) => name !== field);
    this.typed.value = isTyped ? [...others, field] : others;
    this.values.value = { ...this.values.value, [field]: value };
    this.refusal.value = undefined;
    this.refresh();
  }

  enter(field: Wire.Field) {
    if (this.active.value === field) return;
    this.active.value = field;
    this.refresh();
  }

  /** A list stays open for more. Otherwise the next field that needs anything takes over. */
  pick(field: Wire.Field, { label = "", text = "" }: Wire.Completion) {
    const isHalf = text.endsWith(" ");
    if (field.list && !isHalf && !this.typed.value.includes(field.name)) {
      const items = itemsOf(this.valueOf(field.name));
      const others = items.filter((item) => item !== label);
      return this.set(field.name, listOf(items.includes(label) ? others : [...items, label]));
    }
    if (!field.list && !isHalf) {
      const isLacking = (one: Wire.Field) => one.required && !this.valueOf(one.name);
      this.active.value = this.fields.find((one) => one !== field && isLacking(one));
    }
    this.set(field.name, text);
    this.prefill();
  }

  heardNews() {
    this.hasHadNews = true;
    this.refresh();
  }

  /** Returns false if it would roll dice that no pressed button named: then the user must press one. */
  async send({ isPressed }: { isPressed: boolean }) {
    const { act } = this;
    const pressedDice = isPressed ? this.named.value.dice : "";
    if (this.mayRoll && this.named.value.act !== JSON.stringify(act)) {
      const hint = await this.hintAt(act);
      if (!hint || !this.isOpen || JSON.stringify(this.act) !== JSON.stringify(act)) return true;
      this.nameDice(act, hint);
    }
    const { dice } = this.named.value;
    if (dice && dice !== pressedDice) return false;
    this.submit(act, this.label);
    return true;
  }

  retarget() {
    this.target = this.seat.table.status.value.target;
    this.refusal.value = undefined;
    this.refresh();
  }

  /** An offer of this verb settles the form's choices and keeps its words. */
  async follow(offer: Wire.Offer) {
    const { line, label, ready } = offer;
    const target = this.seat.table.targetOf({ target: offer.target || this.target });
    const { act: offered, dice } = (await this.seat.hints.ask({ line, target })) ?? {};
    if (!offered || !this.isOpen) return;
    if (offered.verb !== this.sheet.verb.name) {
      this.refusal.value = undefined;
      // Such as revealing a card first: the form waits for it.
      if (ready) return this.seat.acts.play({ line, target }, { label });
      return this.desk.forms.begin({ title: capitalised(label), act: offered, target });
    }

    const isFixed = (name: string) => this.fields.some((one) => one.name === name && one.choices);
    const written = Object.entries(this.act.fields ?? {}).filter(([name]) => !isFixed(name));
    const fields = { ...Object.fromEntries(written), ...offered.fields };
    const act = { ...offered, fields, secret: this.isSecret.value || offered.secret };
    this.target = target;
    if (ready && (!dice || dice === offer.dice)) this.submit(act, label);
    else this.desk.forms.open(this.draft(act));
  }

  async refresh() {
    if (!this.isOpen) return;
    const { act, target } = this;
    const field = this.active.value?.name;
    const ask = ++this.asks;
    this.seat.storage.set({ form: this.draft(act) });

    const [hint, unnarrowed] = await Promise.all([this.hintAt(act, field), this.allChoices(act)]);
    const isOutdated = target && target !== this.seat.table.status.value.target;
    const mayHaveGone = hint?.refused && !hint.incomplete && isOutdated;
    const now = mayHaveGone ? await this.seat.hints.ask({ act, pointed: true }) : undefined;
    if (ask !== this.asks) return;

    if (hint && !hint.refused && this.hasHadNews) this.refusal.value = undefined;
    if (hint) this.nameDice(act, hint);
    // It may still be refused for a cause that the form can mend, such as a die to choose.
    const mayRetarget = now && (!now.refused || now.text !== hint?.text);
    const completions = (unnarrowed ?? hint)?.completions;
    this.reading.value = { hint: hint ?? {}, field, completions, mayRetarget };
  }

  private get isOpen() {
    return this.desk.sheets.isShowing(this.sheet);
  }

  /** A field that the offer left open comes before those that it never spoke of. */
  private firstToFill() {
    const empty = this.fields.filter(({ name, choices }) => !this.given[name] && !choices);
    const wanted = empty.find(({ name, required }) => required || name in this.given);
    const prefilled = this.fields.find(({ name }) => name === "text" && this.given.text);
    return wanted ?? prefilled ?? (empty.at(0) as Wire.Field | undefined);
  }

  private hintAt(act: Wire.Act, field?: string) {
    return this.seat.hints.ask({ act, field, target: this.target, pointed: true });
  }

  /** What was picked narrows nothing, so that it can be changed, unless it is half of an answer. */
  private allChoices(act: Wire.Act) {
    const { name, completes } = this.active.value ?? {};
    if (!name || !completes || this.typed.value.includes(name)) return undefined;
    const value = this.valueOf(name);
    if (!value || value.endsWith(" ")) return undefined;
    return this.hintAt({ ...act, fields: { ...act.fields, [name]: "" } }, name);
  }

  private nameDice(act: Wire.Act, { dice = "" }: Wire.Hint) {
    this.named.value = { dice, act: JSON.stringify(act) };
  }

  private draft(act: Wire.Act): Form {
    const { title } = this.sheet.form;
    return { title, act, typed: this.typed.value, needed: this.needed, target: this.target };
  }

  private submit(act: Wire.Act, label?: string) {
    const lacked = this.lackedBy(act);
    if (lacked) return this.enter(lacked);
    this.desk.sheets.close();
    this.desk.notices.clear();
    this.seat.acts.play({ act, target: this.target }, { draft: { form: this.draft(act) }, label });
  }

  /** A card or a line that has been picked brings its old words, as its own button would have. */
  private async prefill() {
    const { hints, panels, table } = this.seat;
    const { subject, line } = this.act.fields ?? {};
    const text = this.fields.find(({ name }) => name === "text");
    const card = [...table.cards.value.values()].find(({ name }) => name === subject);
    const isWritten = () => this.typed.value.includes("text");
    if (!card || !text || text.completes || isWritten()) return;

    const panel = await (line
      ? panels.ask("line", `${card.id}/${line}`)
      : panels.ask("card", card.id));
    const own = panel?.offers?.find(({ verb }) => verb === this.sheet.verb.name);
    const old = own && (await hints.ask({ line: own.line }))?.act?.fields?.text;
    if (old && !isWritten() && this.act.fields?.subject === subject) this.set("text", old);
  }
}

// A verb's form, built from the catalogue. The hub completes its fields and says what it would do.

import { play } from "../seat/acts.js";
import { on } from "../seat/link.js";
import { askPanel } from "../seat/panels.js";
import { store } from "../seat/storage.js";
import { hintFor, table, targetOf, verbCalled } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { button, fill, hasKeyboard, make, withAttributes } from "./elements.js";
import { FormField } from "./fields.js";
import { openImport } from "./importing.js";
import { clearNotice, showRefusal } from "./notice.js";
import { openPublishing } from "./publishing.js";
import { closeSheet, openSheet } from "./sheet.js";
import { capitalised, forecast } from "./words.js";

/** Of a long form, the fields that are in sight at first. */
const FIRST_FIELDS = 3;

/** A refusal's cause can only have gone with some news. */
let newsCount = 0;
on("news", () => newsCount++);

/** @param {import("../seat/storage.js").Form} form @param {Wire.Refused} [refusal] */
export function openForm(form, refusal) {
  const verb = verbCalled(form.act.verb);
  const fields = form.act.fields ?? {};
  if (verb?.name === "import") openImport(refusal);
  else if (verb?.name === "publish" && !("except" in fields))
    openPublishing(fields.subject, refusal);
  else if (verb) new VerbForm(verb, form, refusal).open();
  else showRefusal(refusal?.text ?? "This seat cannot do that now.");
}

/** @param {Wire.Act} act @param {Wire.Typing} [more] */
function hintAt(act, more) {
  return hintFor({ act, pointed: true, ...more });
}

class VerbForm {
  /**
   * @param {Wire.VerbHelp} verb
   * @param {import("../seat/storage.js").Form} form
   * @param {Wire.Refused} [refusal]
   */
  constructor(verb, { title, act, typed = [], needed, target }, refusal) {
    this.verb = verb;
    this.title = title;
    this.target = target;
    this.given = act.fields ?? {};
    this.needed = needed ?? Object.keys(this.given).filter((name) => !this.given[name]);
    this.isSecret = act.secret ?? false;
    this.refusal = refusal;
    this.refusedAt = newsCount;
    const hooks = {
      edited: () => this.edited(),
      entered: (/** @type {FormField} */ row) => this.enter(row),
      picked: (/** @type {FormField} */ row) => this.picked(row),
    };
    this.rows = (verb.fields ?? []).map(
      (field) =>
        new FormField(
          { ...field, required: field.required || this.needed.includes(field.name) },
          this.given[field.name] ?? "",
          typed.includes(field.name),
          hooks,
          verb.name === "write" && field.name === "text",
        ),
    );
    /** The row whose completions are shown. @type {FormField | undefined} */
    this.active = this.firstToFill();
    /** A verb that takes a real die's result is one that may roll. */
    this.mayRoll = this.rows.some(({ field }) => field.name === "rolled");
    /** The dice that the button names, and the act that the hub named them for. */
    this.named = { dice: "", act: "" };
    this.memory = make("div", "");
    this.outcome = withAttributes(make("div", "outcome"), { role: "status" });
    this.seenBy = make("div", "");
    this.sender = button("primary", title, () => this.send(true));
    this.asks = 0;
    this.isOpen = true;
  }

  /** A field that the offer left open comes before those that it never spoke of. */
  firstToFill() {
    const empty = this.rows.filter(({ value, field }) => !value && !field.choices);
    const isWanted = (/** @type {FormField} */ { field }) =>
      field.required || field.name in this.given;
    const prefilled = this.rows.find(({ field, value }) => value && field.name === "text");
    return empty.find(isWanted) ?? prefilled ?? empty[0];
  }

  /** @returns {Wire.Act} */
  get act() {
    const filled = this.rows.filter(({ value }) => value.trim());
    const fields = Object.fromEntries(filled.map(({ field, value }) => [field.name, value]));
    return { verb: this.verb.name, fields, secret: this.isSecret };
  }

  /** A field that the offer left open, and that this act leaves empty. @param {Wire.Act} act */
  lackedBy({ fields = {} }) {
    const isLacked = (/** @type {string} */ name) => this.needed.includes(name) && !fields[name];
    return this.rows.find(({ field }) => isLacked(field.name));
  }

  /** @param {Wire.Act} act @returns {import("../seat/storage.js").Form} */
  draft(act) {
    const typed = this.rows.filter(({ isTyped }) => isTyped).map(({ field }) => field.name);
    return { title: this.title, act, typed, needed: this.needed, target: this.target };
  }

  open() {
    const isFirst = (/** @type {FormField} */ { field }, /** @type {number} */ at) =>
      at < FIRST_FIELDS || field.required || field.name in this.given;
    const later = this.rows.filter((row, at) => !isFirst(row, at)).map(({ node }) => node);
    const secret = withAttributes(make("input", ""), { type: "checkbox", checked: this.isSecret });
    secret.onchange = () => {
      this.isSecret = secret.checked;
      this.refresh();
    };
    const form = make(
      "form",
      "",
      make("p", "as-aside", `${(this.verb.brief ?? this.verb.about)?.replace(/\.$/, "")}.`),
      this.rows.filter(isFirst).map(({ node }, at) => [node, at === 0 && this.memory]),
      later.length > 0 && make("details", "", make("summary", "", "More"), later),
      this.verb.may_be_secret && make("label", "tick", secret, "Behind the screen"),
      make("div", "form-foot", this.outcome, make("div", "verdict", this.seenBy, this.sender)),
    );
    // The browser would take Enter in a field for a press of the button, which may roll.
    form.onkeydown = (event) => {
      const isInField = event.target instanceof HTMLInputElement && !event.isComposing;
      if (event.key !== "Enter" || !isInField || event.repeat) return;
      event.preventDefault();
      this.send(false);
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.send(false);
    };
    openSheet(this.title, form, {
      repaint: () => this.refresh(),
      closed: () => {
        this.isOpen = false;
        store({ form: undefined });
      },
    });
    this.focusActive();
  }

  /** A phone's keyboard would cover a list that is there to be tapped. */
  focusActive() {
    if (hasKeyboard.matches || !this.active?.field.completes) this.active?.input.focus();
  }

  edited() {
    this.refusal = undefined;
    this.refresh();
  }

  /** @param {FormField} row */
  enter(row) {
    this.active = row;
    this.refresh();
  }

  /** A list stays open for more. Otherwise the next field that needs anything takes over. @param {FormField} row */
  picked(row) {
    if (!row.field.list && !row.value.endsWith(" ")) {
      this.active = this.rows.find(({ field, value }) => field.required && !value);
      if (this.active) this.focusActive();
      else this.sender.closest("form")?.parentElement?.focus({ preventScroll: true });
      this.prefill();
    }
    this.edited();
  }

  /** A card or a line that has been picked brings its old words, as its own button would have. */
  async prefill() {
    const text = this.rows.find(({ field }) => field.name === "text");
    const { subject, line } = this.act.fields ?? {};
    const card = [...table.cards.values()].find(({ name }) => name === subject);
    if (!card || !text || text.isTyped || text.field.completes) return;
    const panel = await (line ? askPanel("line", `${card.id}/${line}`) : askPanel("card", card.id));
    const own = panel?.offers?.find((offer) => offer.verb === this.verb.name);
    const old = own && (await hintFor({ line: own.line }))?.act?.fields?.text;
    if (!old || text.isTyped || this.act.fields?.subject !== subject) return;
    text.input.value = old;
    this.refresh();
  }

  /** Dice roll only from a button that named them as it was pressed. @param {boolean} isPressed */
  async send(isPressed) {
    if (!this.sender.form?.reportValidity()) return;
    const [{ act }, { dice }] = [this, this.named];
    if (this.mayRoll && this.named.act !== JSON.stringify(act)) {
      const hint = await hintAt(act, { target: this.target });
      if (!hint || !this.isOpen || JSON.stringify(this.act) !== JSON.stringify(act)) return;
      this.nameDice(act, hint);
    }
    if (!this.named.dice || (isPressed && dice === this.named.dice)) this.submit(act);
    else if (!this.sender.hidden) this.sender.focus();
    else this.outcome.querySelector("button")?.focus();
  }

  /** @param {Wire.Act} act @param {string} [label] */
  submit(act, label = this.sender.textContent ?? "") {
    const lacked = this.lackedBy(act);
    if (lacked) return this.enter(lacked);
    closeSheet();
    clearNotice();
    play({ act, target: this.target }, { form: this.draft(act) }, label);
  }

  async refresh() {
    if (!this.isOpen) return;
    const [{ act, target, active }, ask] = [this, ++this.asks];
    store({ form: this.draft(act) });
    for (const row of this.rows) row.paintChoices();
    const field = active?.field.name;
    const unpicked = field && { ...act, fields: { ...act.fields, [field]: "" } };
    const [hint, whole] = await Promise.all([
      hintAt(act, { target, field }),
      unpicked && active.field.completes && !active.isNarrowing
        ? hintAt(unpicked, { target, field })
        : undefined,
    ]);
    const mayHaveGone =
      hint?.refused && !hint.incomplete && target && target !== table.status.target;
    const now = mayHaveGone ? await hintAt(act) : undefined;
    if (ask !== this.asks) return;
    if (hint && !hint.refused && newsCount > this.refusedAt) this.refusal = undefined;
    for (const row of this.rows) {
      row.paintCompletions((row === active && (whole ?? hint)?.completions) || []);
    }
    if (hint) this.nameDice(act, hint);
    // It may still be refused for a cause that the form can mend, such as a die to choose.
    this.paintHint(hint ?? {}, Boolean(now && (!now.refused || now.text !== hint?.text)));
  }

  /** @param {Wire.Act} act @param {Wire.Hint} hint */
  nameDice(act, { dice = "" }) {
    this.named = { dice, act: JSON.stringify(act) };
    fill(this.sender, dice ? `Roll the ${dice}` : this.title);
  }

  /** The form's target has gone, and its words would be stranded. */
  retarget() {
    this.target = table.status.target;
    this.edited();
  }

  /** @param {Wire.Hint} hint @param {boolean} mayRetarget */
  paintHint(hint, mayRetarget) {
    const { memory, warnings, outcome, seenBy } = forecast(hint);
    const isWhole = !this.lackedBy(this.act);
    // An empty form's refusal may offer this very form.
    const offers = (this.refusal?.offers ?? hint.offers)?.filter(
      ({ ready, line }) => ready || line?.trim() !== this.verb.name,
    );
    const offline = this.mayRoll ? "Dice must wait for it." : "This will wait for it.";
    fill(this.memory, memory);
    fill(
      this.outcome,
      this.refusal
        ? make("p", "as-warning", this.refusal.text)
        : isWhole && !hint.incomplete && [warnings, outcome],
      !table.isLive && make("p", "as-warning", `The table is out of reach. ${offline}`),
      offerChoices(offers, (offer) => this.follow(offer)),
      mayRetarget && button("", "Use it for what is in play now", () => this.retarget()),
    );
    fill(this.seenBy, isWhole && seenBy);
    // While the dice are laid out to choose from, none of them is the way on.
    const isOffered = (/** @type {Wire.Offer} */ { ready, dice }) =>
      ready && dice && dice === hint.dice;
    this.sender.hidden = Boolean(offers?.some(isOffered));
  }

  /** An offer of this verb settles the form's choices and keeps its words. @param {Wire.Offer} offer */
  async follow({ line, label, ready, dice: named, target: own }) {
    const target = targetOf({ target: own || this.target });
    const { act: offered, dice } = (await hintFor({ line, target })) ?? {};
    if (!offered || !this.isOpen) return;
    if (offered.verb !== this.verb.name) {
      this.refusal = undefined;
      // Such as revealing a card first: the form waits for it.
      if (ready) return play({ line, target }, undefined, label);
      return openForm({ title: capitalised(label), act: offered, target });
    }
    const written = this.rows.filter(({ field, value }) => !field.choices && value.trim());
    const kept = Object.fromEntries(written.map(({ field, value }) => [field.name, value]));
    const fields = { ...kept, ...offered.fields };
    const act = { ...offered, fields, secret: this.isSecret || offered.secret };
    this.target = target;
    if (ready && (!dice || dice === named)) this.submit(act, label);
    else openForm(this.draft(act));
  }
}

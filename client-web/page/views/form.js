// A verb's form, built from the catalogue. The hub completes its fields and says what it would do.

import { play } from "../seat/acts.js";
import { store } from "../seat/storage.js";
import { hintFor, table, targetOf, verbCalled } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { button, fill, hasKeyboard, keyed, make, withAttributes } from "./elements.js";
import { clearNotice, showRefusal } from "./notice.js";
import { closeSheet, openSheet } from "./sheet.js";
import { forecast } from "./words.js";

/** Of a long form, the fields that are in sight at first. */
const FIRST_FIELDS = 3;

/** @param {import("../seat/storage.js").Form} form @param {Wire.Refused} [refusal] */
export function openForm(form, refusal) {
  const verb = verbCalled(form.act.verb);
  if (verb) new VerbForm(verb, form, refusal).open();
  else showRefusal(refusal?.text ?? `This seat cannot use "${form.act.verb}" now.`);
}

class VerbForm {
  /**
   * @param {Wire.VerbHelp} verb
   * @param {import("../seat/storage.js").Form} form
   * @param {Wire.Refused} [refusal]
   */
  constructor(verb, { title, act, typed, target }, refusal) {
    this.verb = verb;
    this.title = title;
    this.target = target;
    this.values = { ...act.fields };
    this.typed = new Set(typed);
    this.isSecret = act.secret ?? false;
    this.refusal = refusal;
    this.rows = (verb.fields ?? []).map((field) => this.row(field));
    /** The row whose completions are shown. */
    this.active = this.rows.find(({ field }) => !this.values[field.name] && !field.choices);
    this.memory = make("div", "");
    this.outcome = withAttributes(make("div", "outcome"), { role: "status" });
    this.seenBy = make("div", "");
    this.asks = 0;
    this.isOpen = true;
  }

  /** @returns {Wire.Act} */
  get act() {
    const filled = Object.entries(this.values).filter(([, value]) => value.trim());
    return { verb: this.verb.name, fields: Object.fromEntries(filled), secret: this.isSecret };
  }

  /** @param {Wire.Act} act @returns {import("../seat/storage.js").Form} */
  draft(act) {
    return { title: this.title, act, typed: [...this.typed], target: this.target };
  }

  /** @param {Wire.Field} field */
  row(field) {
    const options = make("div", "choices options");
    const input = withAttributes(make("input", ""), {
      autocomplete: "off",
      autocapitalize: field.name === "subject" ? "sentences" : "none",
      required: field.required,
      placeholder: field.list ? "With commas between them" : undefined,
    });
    input.value = this.values[field.name] ?? "";
    const node = field.choices
      ? make("fieldset", "", make("legend", "", field.label), options)
      : make("div", "", make("label", "", field.label, input), options);
    const row = { field, node, input, options };
    input.oninput = () => {
      this.typed.add(field.name);
      this.set(field, input.value);
    };
    input.onfocus = () => {
      this.active = row;
      this.refresh();
    };
    return row;
  }

  open() {
    const isFirst = (/** @type {{ field: Wire.Field }} */ { field }, /** @type {number} */ at) =>
      at < FIRST_FIELDS || field.required || field.name in this.values;
    const later = this.rows.filter((row, at) => !isFirst(row, at)).map(({ node }) => node);
    const secret = withAttributes(make("input", ""), { type: "checkbox", checked: this.isSecret });
    secret.onchange = () => {
      this.isSecret = secret.checked;
      this.refresh();
    };
    const form = make(
      "form",
      "",
      make("p", "as-aside", `${this.verb.about}.`),
      this.rows.filter(isFirst).map(({ node }, at) => [node, at === 0 && this.memory]),
      later.length > 0 && make("details", "", make("summary", "", "More"), later),
      this.verb.may_be_secret && make("label", "tick", secret, "Behind the screen"),
      make(
        "div",
        "form-foot",
        this.outcome,
        make("div", "verdict", this.seenBy, make("button", "primary", this.title)),
      ),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      this.submit(this.act);
    };
    openSheet(this.title, form, {
      repaint: () => this.refresh(),
      closed: () => {
        this.isOpen = false;
        store({ form: undefined });
      },
    });
    if (hasKeyboard.matches || !this.active?.field.completes) this.active?.input.focus();
  }

  /** @param {Wire.Field} field @param {string} value */
  set(field, value) {
    this.values[field.name] = value;
    this.refusal = undefined;
    this.refresh();
  }

  /** @param {Wire.Act} act */
  submit(act) {
    closeSheet();
    clearNotice();
    play({ act, target: this.target }, { form: this.draft(act) });
  }

  async refresh() {
    if (!this.isOpen) return;
    store({ form: this.draft(this.act) });
    this.paintChoices();
    const ask = ++this.asks;
    const { act, target } = this;
    const hint = await hintFor({ act, target, field: this.active?.field.name });
    const mayHaveGone =
      hint?.refused && !hint.incomplete && target && target !== table.status.target;
    const now = mayHaveGone ? await hintFor({ act }) : undefined;
    if (ask === this.asks) this.paintHint(hint ?? {}, Boolean(now && !now.refused));
  }

  /** The form's target has gone, and its words would be stranded. */
  retarget() {
    this.target = table.status.target;
    this.refusal = undefined;
    this.refresh();
  }

  paintChoices() {
    for (const { field, options } of this.rows.filter(({ field }) => field.choices)) {
      const choice = (/** @type {string} */ value) => {
        const isChosen = this.values[field.name] === value;
        const toggle = button("", value, () => this.set(field, isChosen ? "" : value));
        return withAttributes(toggle, { "aria-pressed": isChosen });
      };
      fill(options, field.choices?.map(choice));
    }
  }

  /** @param {Wire.Hint} hint @param {boolean} mayRetarget */
  paintHint(hint, mayRetarget) {
    for (const row of this.rows.filter(({ field }) => !field.choices)) {
      const completions = (row === this.active && hint.completions) || [];
      const completion = (/** @type {Wire.Completion} */ { label, about, text = "" }) => {
        const name = [label, about && make("small", "", about)];
        return keyed(
          text,
          button("", name, () => this.complete(row, text)),
        );
      };
      fill(row.options, completions.filter(({ text }) => text !== row.input.value).map(completion));
    }
    const { memory, warnings, outcome, seenBy } = forecast(hint);
    fill(this.memory, memory);
    fill(
      this.outcome,
      this.refusal
        ? make("p", "as-warning", this.refusal.text)
        : !hint.incomplete && [warnings, outcome],
      !table.isLive && make("p", "as-warning", "The table is out of reach. This will wait for it."),
      offerChoices(this.refusal?.offers ?? hint.offers, (offer) => this.follow(offer)),
      mayRetarget && button("", "Use it for what is in play now", () => this.retarget()),
    );
    fill(this.seenBy, seenBy, !hint.incomplete && hint.line && make("p", "as-command", hint.line));
  }

  /** @param {ReturnType<VerbForm["row"]>} row @param {string} text */
  complete(row, text) {
    row.input.value = text;
    this.typed.delete(row.field.name);
    this.active = this.rows.find(({ field, input }) => field.required && !input.value) ?? row;
    this.set(row.field, text);
    if (hasKeyboard.matches || !this.active.field.completes) this.active.input.focus();
  }

  /** An offer of this verb settles the form's choices and keeps its words. @param {Wire.Offer} offer */
  async follow({ line, ready, target: own }) {
    const target = targetOf({ target: own || this.target });
    const offered = (await hintFor({ line, target }))?.act;
    if (!offered || !this.isOpen) return;
    if (offered.verb !== this.verb.name) {
      this.refusal = undefined;
      // Such as revealing a card first: the form waits for it.
      if (ready) return play({ line, target });
      return openForm({ title: offered.verb, act: offered, target });
    }
    const written = this.rows.filter(({ field, input }) => !field.choices && input.value.trim());
    const kept = Object.fromEntries(written.map(({ field, input }) => [field.name, input.value]));
    const fields = { ...kept, ...offered.fields };
    const act = { ...offered, fields, secret: this.isSecret || offered.secret };
    this.target = target;
    if (ready) this.submit(act);
    else openForm(this.draft(act));
  }
}

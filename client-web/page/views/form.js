// A verb's form, built from the catalogue. The hub completes its fields and says what it would do.

import { play } from "../seat/acts.js";
import { keep } from "../seat/pocket.js";
import { hintFor, table, verbCalled } from "../seat/table.js";
import { button, fill, hasKeyboard, keyed, make, marked } from "./elements.js";
import { offerButtons } from "./offers.js";
import { closeSheet, openSheet } from "./sheet.js";
import { clearSlip, complain } from "./slip.js";
import { forecast } from "./words.js";

/** Of a long form, the fields that are in sight at first. */
const FIRST_FIELDS = 3;

/** @param {import("../seat/pocket.js").Form} form @param {Wire.Refused} [refusal] */
export function openForm(form, refusal) {
  const verb = verbCalled(form.act.verb);
  if (verb) new VerbForm(verb, form, refusal).open();
  else complain(refusal?.text ?? `This seat cannot use "${form.act.verb}" now.`);
}

class VerbForm {
  /**
   * @param {Wire.Verb} verb
   * @param {import("../seat/pocket.js").Form} form
   * @param {Wire.Refused} [refusal]
   */
  constructor(verb, { title, act, typed }, refusal) {
    this.verb = verb;
    this.title = title;
    this.values = { ...act.fields };
    this.typed = new Set(typed);
    this.isSecret = act.secret ?? false;
    this.refusal = refusal;
    this.rows = (verb.fields ?? []).map((field) => this.row(field));
    /** The row whose completions are shown. */
    this.active = this.rows.find(({ field }) => !this.values[field.name] && !field.choices);
    this.memory = make("div", "");
    this.outcome = marked(make("div", "outcome"), { role: "status" });
    this.seenBy = make("div", "");
    this.asks = 0;
    this.isOpen = true;
  }

  /** @returns {Wire.Act} */
  get act() {
    const filled = Object.entries(this.values).filter(([, value]) => value.trim());
    return { verb: this.verb.name, fields: Object.fromEntries(filled), secret: this.isSecret };
  }

  /** @param {Wire.Act} act @returns {import("../seat/pocket.js").Form} */
  draft(act) {
    return { title: this.title, act, typed: [...this.typed] };
  }

  /** @param {Wire.Field} field */
  row(field) {
    const options = make("div", "choices options");
    const input = marked(make("input", ""), {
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
      this.consult();
    };
    return row;
  }

  open() {
    const isFirst = (/** @type {{ field: Wire.Field }} */ { field }, /** @type {number} */ at) =>
      at < FIRST_FIELDS || field.required || field.name in this.values;
    const later = this.rows.filter((row, at) => !isFirst(row, at)).map(({ node }) => node);
    const secret = marked(make("input", ""), { type: "checkbox", checked: this.isSecret });
    secret.onchange = () => {
      this.isSecret = secret.checked;
      this.consult();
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
      repaint: () => this.consult(),
      closed: () => {
        this.isOpen = false;
        keep({ form: undefined });
      },
    });
    if (hasKeyboard.matches || !this.active?.field.completes) this.active?.input.focus();
  }

  /** @param {Wire.Field} field @param {string} value */
  set(field, value) {
    this.values[field.name] = value;
    this.refusal = undefined;
    this.consult();
  }

  /** @param {Wire.Act} act */
  submit(act) {
    closeSheet();
    clearSlip();
    play({ act }, { form: this.draft(act) });
  }

  async consult() {
    if (!this.isOpen) return;
    keep({ form: this.draft(this.act) });
    this.paintChoices();
    const ask = ++this.asks;
    const hint = await hintFor({ act: this.act, field: this.active?.field.name });
    if (ask === this.asks) this.paintHint(hint ?? {});
  }

  paintChoices() {
    for (const { field, options } of this.rows.filter(({ field }) => field.choices)) {
      const choice = (/** @type {string} */ value) => {
        const isChosen = this.values[field.name] === value;
        const toggle = button("", value, () => this.set(field, isChosen ? "" : value));
        return marked(toggle, { "aria-pressed": isChosen });
      };
      fill(options, field.choices?.map(choice));
    }
  }

  /** @param {Wire.Hint} hint */
  paintHint(hint) {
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
    const { memory, outcome, seenBy } = forecast(hint);
    fill(this.memory, memory);
    fill(
      this.outcome,
      this.refusal ? make("p", "as-warning", this.refusal.text) : !hint.incomplete && outcome,
      !table.isLive && make("p", "as-warning", "The table is out of reach. This will wait for it."),
      offerButtons(this.refusal?.offers ?? hint.offers, (offer) => this.follow(offer)),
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
  async follow({ line, ready }) {
    const offered = (await hintFor({ line }))?.act;
    if (!offered || !this.isOpen) return;
    if (offered.verb !== this.verb.name) {
      this.refusal = undefined;
      // Such as revealing a card first: the form waits for it.
      if (ready) return play({ line });
      return openForm({ title: offered.verb, act: offered });
    }
    const written = this.rows.filter(({ field, input }) => !field.choices && input.value.trim());
    const kept = Object.fromEntries(written.map(({ field, input }) => [field.name, input.value]));
    const fields = { ...kept, ...offered.fields };
    const act = { ...offered, fields, secret: this.isSecret || offered.secret };
    if (ready) this.submit(act);
    else openForm(this.draft(act));
  }
}

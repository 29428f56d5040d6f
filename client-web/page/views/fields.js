// One field of a form: words to write, fixed choices, or a list to pick from that the hub supplies.

import { button, fill, keyed, make, withAttributes } from "./elements.js";

/** As the hub reads a list: by semicolons if it has any. */
function itemsOf(text = "") {
  const items = text.split(text.includes(";") ? ";" : ",");
  return items.map((item) => item.trim()).filter(Boolean);
}

/** @param {string[]} items */
function listOf(items) {
  return items.some((item) => item.includes(",")) ? `${items.join("; ")};` : items.join(", ");
}

export class FormField {
  /**
   * @param {Wire.Field} field
   * @param {string} value
   * @param {boolean} isTyped The user wrote it, where the hub or a pick filled the others.
   * @param {Record<"edited" | "entered" | "picked", (row: FormField) => void>} hooks
   * @param {boolean} isPassage It takes paragraphs.
   */
  constructor(field, value, isTyped, hooks, isPassage) {
    this.field = field;
    this.isTyped = isTyped;
    this.hooks = hooks;
    this.options = make("div", "choices options");
    const advice = field.completes ? "Choose, or type" : field.list && "With commas between them";
    this.input = withAttributes(make(isPassage ? "textarea" : "input", ""), {
      autocomplete: "off",
      autocapitalize: field.name === "subject" || isPassage ? "sentences" : "none",
      autocorrect: isPassage ? "on" : "off",
      rows: isPassage && 8,
      required: field.required,
      placeholder: isPassage ? "A blank line starts a new paragraph" : advice,
    });
    this.input.value = value;
    this.node = field.choices
      ? make("fieldset", "", make("legend", "", field.label), this.options)
      : make("div", "", make("label", "", field.label, this.input), this.options);
    this.input.oninput = () => {
      this.isTyped = true;
      hooks.edited(this);
    };
    this.input.onfocus = () => hooks.entered(this);
  }

  get value() {
    return this.input.value;
  }

  /** What was picked narrows nothing, so that it can be changed, unless it is half of an answer. */
  get isNarrowing() {
    return this.isTyped || !this.value || this.value.endsWith(" ");
  }

  paintChoices() {
    const choice = (/** @type {string} */ value) => {
      const isChosen = this.value === value;
      const toggle = button("", value, () => {
        this.input.value = isChosen ? "" : value;
        this.hooks.edited(this);
      });
      return withAttributes(toggle, { "aria-pressed": isChosen });
    };
    if (this.field.choices) fill(this.options, this.field.choices.map(choice));
  }

  /** @param {Wire.Completion[]} completions */
  paintCompletions(completions) {
    const { list, choices } = this.field;
    const chosen = list && !this.isTyped ? itemsOf(this.value) : undefined;
    const option = (/** @type {Wire.Completion} */ { label = "", about, text = "" }) => {
      const isChosen = chosen?.includes(label);
      const pick = button("", [label, about && make("small", "", about)], () => {
        const now = this.isTyped ? undefined : itemsOf(this.value);
        const toggled = now?.includes(label)
          ? now.filter((item) => item !== label)
          : now && [...now, label];
        this.input.value = list && toggled && !text.endsWith(" ") ? listOf(toggled) : text;
        this.isTyped = false;
        this.hooks.picked(this);
      });
      return keyed(label, withAttributes(pick, { "aria-pressed": isChosen }));
    };
    const fresh = completions.filter(({ text }) => chosen || text !== this.value);
    if (!choices) fill(this.options, fresh.map(option));
  }
}

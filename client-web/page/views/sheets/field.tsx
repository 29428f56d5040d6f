// One field of a form: words to write, fixed choices, or a list to pick from that the hub supplies.

import type { TargetedInputEvent } from "preact";
import { type Filling, itemsOf } from "../../room/filling";

interface FieldProps {
  filling: Filling;
  field: Wire.Field;
  /** It takes paragraphs. */
  isPassage?: boolean;
}

function FixedChoices({ filling, field: { name, label, choices = [] } }: FieldProps) {
  const value = filling.valueOf(name);
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="choices">
        {choices.map((choice) => (
          <button
            type="button"
            aria-pressed={choice === value}
            onClick={() => filling.set(name, choice === value ? "" : choice)}
          >
            {choice}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function Options({ filling, field }: FieldProps) {
  const { field: completed, completions = [] } = filling.reading.value;
  if (completed !== field.name || filling.active.value !== field) return null;
  const value = filling.valueOf(field.name);
  const chosen =
    field.list && !filling.typed.value.includes(field.name) ? itemsOf(value) : undefined;
  const options = completions.filter(({ text }) => chosen || text !== value);
  return (
    <div class="choices options">
      {options.map((option) => (
        <button
          type="button"
          key={option.label}
          class="offer"
          aria-pressed={chosen?.includes(option.label ?? "")}
          onClick={() => filling.pick(field, option)}
        >
          <b>{option.label}</b> {option.about && <small>{option.about}</small>}
        </button>
      ))}
    </div>
  );
}

export function FormField({ filling, field, isPassage }: FieldProps) {
  if (field.choices) return <FixedChoices filling={filling} field={field} />;
  const { name, label, required, completes, list } = field;
  const common = {
    name,
    required,
    autocomplete: "off",
    value: filling.valueOf(name),
    onFocus: () => filling.enter(field),
    onInput: (event: TargetedInputEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      filling.set(name, event.currentTarget.value, { isTyped: true }),
  };
  const { field: completed, completions } = filling.reading.value;
  const hasOptions = completes && (completed !== name || completions);
  const advice = hasOptions ? "Choose, or type" : list ? "With commas between them" : undefined;
  return (
    <div class="field">
      <label>
        {label}
        {isPassage ? (
          <textarea {...common} rows={8} placeholder="A blank line starts a new paragraph" />
        ) : (
          <input
            {...common}
            autoCorrect="off"
            autocapitalize={name === "subject" ? "sentences" : "none"}
            placeholder={advice}
          />
        )}
      </label>
      <Options filling={filling} field={field} />
    </div>
  );
}

// A verb's form, built from the catalogue. It asks only for what is missing, and folds the rest away.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { Filling } from "../../room/filling";
import { hasKeyboard, useRoom } from "../../room/room";
import type { SheetOf } from "../../room/sheets";
import { useSeat, useUpdate } from "../../seat/hooks";
import { Choices } from "../parts/choices";
import { Memory, Outcome, SeenBy } from "../parts/forecast";
import { FormField } from "./field";
import { SheetFrame } from "./frame";

/** Of a long form, the fields that are in sight if they are empty. */
const FIRST_FIELDS = 3;

function inSheet(selector: string) {
  return document.querySelector<HTMLElement>(`#sheet ${selector}`);
}

/** The fields that the offer has filled, those that are asked for, and the rest. */
function sorted({ form: { act, typed = [] } }: SheetOf<"form">, fields: Wire.Field[]) {
  const given = act.fields ?? {};
  const isSettled = ({ name, completes }: Wire.Field) =>
    Boolean(given[name]) &&
    !given[name].endsWith(" ") &&
    !typed.includes(name) &&
    (name !== "text" || completes);
  const isWanted = (field: Wire.Field, at: number) =>
    at < FIRST_FIELDS || field.required || field.name in given;
  const asked = fields.filter((field, at) => !isSettled(field) && isWanted(field, at));
  return {
    settled: fields.filter(isSettled),
    asked,
    rest: fields.filter((one) => !asked.includes(one)),
  };
}

/** Dice roll only from a button that named them as it was pressed. */
async function send(filling: Filling, isPressed: boolean) {
  const form = inSheet("form") as HTMLFormElement;
  const lacking = form.querySelector("details:has(:invalid)");
  lacking?.setAttribute("open", "");
  if (!form.reportValidity() || (await filling.send({ isPressed }))) return;
  (inSheet(".sender") ?? inSheet(".outcome button"))?.focus();
}

function Verdict({ filling, verb }: { filling: Filling; verb: string }) {
  const isLive = useSeat().table.isLive.value;
  const { hint, mayRetarget } = filling.reading.value;
  const refusal = filling.refusal.value;
  const isWhole = !filling.lackedBy(filling.act);
  // An empty form's refusal may offer this very form.
  const offers = (refusal?.offers ?? hint.offers)?.filter(
    ({ ready, line }) => ready || line?.trim() !== verb,
  );
  // While the dice are laid out to choose from, none of them is the way on.
  const areDiceOffered = offers?.some(({ ready, dice }) => ready && dice && dice === hint.dice);
  return (
    <>
      <div class="outcome" role="status" tabIndex={0}>
        {refusal && <p class="as-warning">{refusal.text}</p>}
        {!refusal && isWhole && !hint.incomplete && <Outcome hint={hint} />}
        {!isLive && (
          <p class="as-warning">
            The table is out of reach. {filling.mayRoll ? "Dice must" : "This will"} wait for it.
          </p>
        )}
        <Choices offers={offers} choose={(offer) => filling.follow(offer)} />
        {mayRetarget && (
          <button type="button" onClick={() => filling.retarget()}>
            Use it for what is in play now
          </button>
        )}
      </div>
      <div class="sending">
        {isWhole && <SeenBy hint={hint} />}
        {!areDiceOffered && (
          <button type="button" class="primary sender" onClick={() => send(filling, true)}>
            {filling.label}
          </button>
        )}
      </div>
    </>
  );
}

function BehindTheScreen({ filling }: { filling: Filling }) {
  const toggle = () => {
    filling.isSecret.value = !filling.isSecret.value;
    filling.refresh();
  };
  return (
    <label class="tick">
      <input type="checkbox" checked={filling.isSecret.value} onChange={toggle} />
      Keep it secret
    </label>
  );
}

function useFilling(sheet: SheetOf<"form">) {
  const room = useRoom();
  const filling = useMemo(() => new Filling(room, sheet), [room, sheet]);
  const active = filling.active.value;
  useUpdate("news", () => filling.heardNews());
  useUpdate("welcome", () => filling.refresh());
  useLayoutEffect(() => void filling.refresh(), [filling]);
  useLayoutEffect(() => {
    // A phone's keyboard would cover a list that is there to be tapped.
    if (active && (hasKeyboard() || !active.completes)) inSheet(`[name="${active.name}"]`)?.focus();
    else if (!active) inSheet(".sheet-body")?.focus({ preventScroll: true });
  }, [active]);
  return filling;
}

export function FormSheet({ sheet }: { sheet: SheetOf<"form"> }) {
  const { verb, form } = sheet;
  const filling = useFilling(sheet);
  const { settled, asked, rest } = sorted(sheet, filling.fields);
  const drawn = (field: Wire.Field) => (
    <FormField
      key={field.name}
      filling={filling}
      field={field}
      isPassage={verb.name === "write" && field.name === "text"}
    />
  );
  // The browser would take Enter in a field for a press of the button, which may roll.
  const onKey = (event: KeyboardEvent) => {
    const isInField = event.target instanceof HTMLInputElement && !event.isComposing;
    if (event.key !== "Enter" || !isInField || event.repeat) return;
    event.preventDefault();
    send(filling, false);
  };
  const onSubmit = (event: Event) => {
    event.preventDefault();
    send(filling, false);
  };
  const look = asked.some(({ completes }) => completes) ? "tall" : undefined;
  return (
    <SheetFrame
      title={form.title}
      look={look}
      holdsTyping
      foot={<Verdict filling={filling} verb={verb.name} />}
    >
      <form onKeyDown={onKey} onSubmit={onSubmit}>
        {settled.length === 0 && (
          <p class="as-aside">{(verb.brief ?? verb.about)?.replace(/\.?$/, ".")}</p>
        )}
        {settled.map(({ name, label }) => (
          <p class="settled">
            <span class="as-aside">{label}:</span> {filling.valueOf(name)}
          </p>
        ))}
        {asked.map(drawn)}
        <Memory hint={filling.reading.value.hint} />
        {verb.may_be_secret && <BehindTheScreen filling={filling} />}
        {rest.length > 0 && (
          <details>
            <summary>More</summary>
            {rest.map(drawn)}
          </details>
        )}
      </form>
    </SheetFrame>
  );
}

// Changing a night by tapping: what can be done about an event, about one step of a route, or next.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import type { SheetOf } from "../../room/sheets";
import { usePanel, useSeat } from "../../seat/hooks";
import type { Seat } from "../../seat/seat";
import { capitalised } from "../../text/text";
import { Lines, Words } from "../../text/words";
import { Choices } from "../parts/choices";
import { Awaited, Titled } from "../parts/rows";
import { SheetFrame, useClosingWhen } from "./frame";

const STEPS_RECALLED = 3;

/** The first field that a begun offer lacks, and what could fill it. */
async function endingsOf({ hints, table }: Seat, { line, target }: Wire.Offer) {
  const act = (await hints.ask({ line, target }))?.act;
  const fields = table.verbCalled(act?.verb)?.fields;
  const field = fields?.find(({ name, required }) => required && !act?.fields?.[name])?.name;
  const completions = field ? (await hints.ask({ act, target, field }))?.completions : undefined;
  return act && field && completions ? { act, field, completions } : undefined;
}

/**
 * Lays out what could finish a begun offer, which saves a tap. Each opens the form, filled in, so
 * that its ripples are read before it is sent.
 */
function Endings({ offer }: { offer: Wire.Offer }) {
  const { forms, seat } = useRoom();
  const [found, setFound] = useState<Awaited<ReturnType<typeof endingsOf>> | "asking">("asking");
  useLayoutEffect(() => void endingsOf(seat, offer).then(setFound), [seat, offer]);
  if (found === "asking") return null;
  if (!found) return <Choices offers={[offer]} />;

  const { act, field, completions } = found;
  const title = capitalised(offer.label);
  const end = (text = "") =>
    forms.begin({
      title,
      act: { ...act, fields: { ...act.fields, [field]: text } },
      target: offer.target,
    });
  return (
    <Titled heading={title}>
      <div class="choices">
        {completions.map(({ label, about, text }) => (
          <button type="button" class="offer" onClick={() => end(text)}>
            <b>{label}</b> {about && <small>{about}</small>}
          </button>
        ))}
        <button type="button" onClick={() => end()}>
          Another
        </button>
      </div>
    </Titled>
  );
}

export function EventSheet({ sheet: { title, lines, offers } }: { sheet: SheetOf<"event"> }) {
  const begun = offers.filter(({ ready }) => !ready);
  return (
    <SheetFrame title={title} look={begun.length > 0 ? "tall" : undefined}>
      <div class="prose">
        <Lines lines={lines} />
      </div>
      <Choices offers={offers.filter(({ ready }) => ready)} />
      {begun.map((offer) => (
        <Endings offer={offer} />
      ))}
    </SheetFrame>
  );
}

/**
 * Asks once, when the hub has answered this seat's own acts. Were news to refresh the choices, they
 * could come to be for another step than the one that was tapped. As it is, the hub refuses them.
 */
function useChoices(words = "") {
  const { acts, panels, table } = useSeat();
  const [held, setHeld] = useState<{ panel?: Wire.Panel; isStale: boolean }>({ isStale: true });
  const mayAsk = held.isStale && table.isLive.value && acts.unanswered.length === 0;
  useLayoutEffect(() => {
    if (mayAsk)
      panels.ask("choices", words).then((panel) => panel && setHeld({ panel, isStale: false }));
  }, [panels, words, mayAsk]);
  return { ...held, outdate: () => setHeld({ ...held, isStale: true }) };
}

function Ways({
  section,
  choose,
}: {
  section: Wire.Section;
  choose?: (offer: Wire.Offer) => void;
}) {
  return section.rows?.map(({ text, offers }) => (
    <div class="way">
      {text && (
        <p>
          <Words line={text} />
        </p>
      )}
      <Choices offers={offers} choose={choose} />
    </div>
  ));
}

export function StepSheet({ sheet: { lane, step } }: { sheet: SheetOf<"step"> }) {
  const { panel } = useChoices(step.choices);
  const [first, ...rest] = panel?.sections ?? [];
  return (
    <SheetFrame title={panel?.title ?? lane.name ?? ""} look="tall">
      {step.clash && (
        <p class="warning">
          <Words line={step.clash} />
        </p>
      )}
      {!panel && <Awaited />}
      {first && (
        <Titled heading={first.heading}>
          <Ways section={first} />
        </Titled>
      )}
      {panel && <Choices offers={[...(panel.offers ?? []), ...(step.offers ?? [])]} />}
      <div>
        {rest.map((section) => (
          <details>
            <summary>{section.heading}</summary>
            <Ways section={section} />
          </details>
        ))}
      </div>
    </SheetFrame>
  );
}

/** The last steps of the route, and the forecast. */
function Progress({ sheet: { lane, night } }: { sheet: SheetOf<"route"> }) {
  const { seat, sheets } = useRoom();
  const chart = usePanel("night", night)?.chart;
  const steps = chart?.lanes?.find(({ card }) => card === lane.card)?.steps;
  return (
    <div class="sending">
      <div class="so-far" role="status">
        {!seat.table.isLive.value && <Awaited />}
        <small>
          {steps
            ?.slice(-STEPS_RECALLED)
            .map(({ label, clash }) => label + (clash ? " (!)" : ""))
            .join(" › ")}
        </small>
        <p class="verdict">
          <Words line={chart?.verdict} />
        </p>
      </div>
      <button type="button" class="primary" onClick={() => sheets.close()}>
        Done
      </button>
    </div>
  );
}

/** It stays open from one step to the next. */
export function RouteSheet({ sheet }: { sheet: SheetOf<"route"> }) {
  const { notices, offers, seat } = useRoom();
  const { panel, isStale, outdate } = useChoices(sheet.lane.choices);
  const [refusedBefore] = useState(notices.refusals.peek());
  // A refusal lies under the sheet.
  useClosingWhen(notices.refusals.value.some((one) => !refusedBefore.includes(one)));
  useEffect(() => document.querySelector(".sheet-body")?.scrollTo(0, 0), [panel]);

  const choose = (offer: Wire.Offer) => {
    if (!offer.ready) return offers.take(offer);
    document.querySelector<HTMLElement>(".sheet-body")?.focus();
    seat.acts.play({ line: offer.line, target: offer.target }, { label: offer.label });
    // These choices start from where the route used to end.
    outdate();
  };
  return (
    <SheetFrame
      title={panel?.title ?? sheet.lane.name ?? ""}
      look="tall"
      foot={<Progress sheet={sheet} />}
    >
      <fieldset class="route" disabled={isStale}>
        {panel?.sections?.map((section) => (
          <Titled heading={section.heading}>
            <Ways section={section} choose={choose} />
          </Titled>
        ))}
        <Choices offers={panel?.offers} choose={choose} />
      </fieldset>
    </SheetFrame>
  );
}

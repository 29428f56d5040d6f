// Sheets that are only words and choices.

import { useLayoutEffect } from "preact/hooks";
import { matterTitle } from "../../room/reports";
import { useRoom } from "../../room/room";
import type { SheetOf } from "../../room/sheets";
import { classes } from "../../text/text";
import { Lines } from "../../text/words";
import { chapterTitle } from "../now/entry";
import { MatterWords } from "../now/matters";
import { NarrowScreen } from "../now/screen";
import { Choices } from "../parts/choices";
import { SheetFrame, useClosingWhen } from "./frame";

export function OffersSheet({ sheet: { title, lines, offers } }: { sheet: SheetOf<"offers"> }) {
  return (
    <SheetFrame title={title}>
      {lines && (
        <div class="prose">
          <Lines lines={lines} />
        </div>
      )}
      <Choices offers={offers} />
    </SheetFrame>
  );
}

export function RecapSheet({ sheet: { entry } }: { sheet: SheetOf<"recap"> }) {
  return (
    <SheetFrame title={chapterTitle(entry)} emblem={<span class="moon" />}>
      <div class="prose">
        <Lines lines={entry.details} />
      </div>
    </SheetFrame>
  );
}

/** After a typed line a second Enter says yes, unless it ends the next line of somebody who typed on. */
function useSecondEnter({ wasTyped, goAhead }: SheetOf<"question">) {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.repeat || event.target instanceof HTMLButtonElement)
        return;
      event.preventDefault();
      goAhead();
    };
    if (wasTyped) addEventListener("keydown", onKey, { once: true });
    return () => removeEventListener("keydown", onKey);
  }, [wasTyped, goAhead]);
}

export function QuestionSheet({ sheet }: { sheet: SheetOf<"question"> }) {
  const { text, goAhead } = sheet;
  const { sheets } = useRoom();
  useSecondEnter(sheet);
  const answers = (
    <div class="choices">
      <button type="button" class="primary" onClick={goAhead}>
        Go ahead
      </button>
      <button type="button" onClick={() => sheets.dismiss()}>
        Not now
      </button>
    </div>
  );
  return (
    <SheetFrame title="Are you sure?" foot={answers}>
      <p class="line">{text}</p>
    </SheetFrame>
  );
}

export function MattersSheet() {
  const { waiting } = useRoom().seat;
  const matters = waiting.matters.value;
  useClosingWhen(matters.length === 0);
  return (
    <SheetFrame title="Waiting for you">
      {matters.map((matter) => (
        <div
          key={matter.id}
          class={classes("whole-matter", `of-${matter.kind}`)}
          role="group"
          aria-label={matterTitle(matter)}
        >
          <p class="line">
            <MatterWords matter={matter} />
          </p>
          <div class="details">
            <Lines lines={matter.details} />
          </div>
          <Choices offers={matter.offers}>
            {matter.may_put_away && (
              <button type="button" class="quiet" onClick={() => waiting.putAway(matter)}>
                Put away
              </button>
            )}
          </Choices>
        </div>
      ))}
    </SheetFrame>
  );
}

export function ScreenSheet() {
  return (
    <SheetFrame title="The GM's screen" look="tall">
      <NarrowScreen />
    </SheetFrame>
  );
}

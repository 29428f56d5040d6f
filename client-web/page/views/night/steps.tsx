// Every step and event of a night, in order of time.

import { useRoom } from "../../room/room";
import { useCards } from "../../seat/hooks";
import { classes } from "../../text/text";
import { Stamp, Words } from "../../text/words";
import { isSecret, useDealt } from "../parts/rows";
import { laneColour } from "./strip";

interface Timed {
  lane: Wire.Lane;
  step: Wire.LaneStep;
}

function Step({ lane, step, isNext }: Timed & { isNext: boolean }) {
  const { offers: taking, seat, sheets } = useRoom();
  const card = useCards().get(lane.card ?? "");
  const { kind, time, text = [], clash, secret, done, choices, offers } = step;
  const look = classes("step", `of-${kind}`, clash && "clash", done && "done", secret && "private");
  const face = (
    <>
      <b class="when">{time}</b>{" "}
      <span class="what">
        {secret && !isSecret(text) && <Stamp />}
        <Words line={text} />{" "}
        {clash && (
          <span class="warning">
            <Words line={clash} />
          </span>
        )}
      </span>
    </>
  );
  const open = () => {
    if (choices)
      sheets.open({
        kind: "step",
        lane,
        step: { ...step, offers: offers && taking.aimed(offers) },
      });
    else taking.pickUp(time ?? "", [text], offers);
  };
  const mayOpen = (choices || offers) && !seat.table.isWatcher.value;
  return (
    <li style={laneColour(card)}>
      {isNext && <p class="label still-to-come">Still to come</p>}
      {mayOpen ? (
        <button type="button" class={look} onClick={open}>
          {face}
        </button>
      ) : (
        <p class={look}>{face}</p>
      )}
    </li>
  );
}

export function Steps({ chart: { lanes = [], now } }: { chart: Wire.Chart }) {
  const all = lanes.flatMap((lane) => lane.steps?.map((step): Timed => ({ lane, step })) ?? []);
  all.sort((one, other) => (one.step.starts ?? 0) - (other.step.starts ?? 0));
  const { dealt, more } = useDealt(all, 40);
  const next = now ? all.find(({ step }) => !step.done && (step.starts ?? 0) >= now) : undefined;
  if (all.length === 0) return <p class="empty">Nothing is known of this night yet.</p>;
  return (
    <div class="steps">
      <ol aria-label="In order of time">
        {dealt.map((one) => (
          <Step {...one} isNext={one === next} />
        ))}
      </ol>
      {more}
    </div>
  );
}

// A whole night across the width of the screen. The list under it says the same in words.

import { Portrait } from "../../picture";
import { useRoom } from "../../room/room";
import { useCards } from "../../seat/hooks";
import { classes } from "../../text/text";
import { Icon } from "../parts/icons";
import { timeAt } from "../parts/time";

const HOURS_NAMED = 5;

/** A PC's colour, for whatever is drawn of their lane. */
export function laneColour(card: Wire.Card | undefined) {
  return card?.colour === undefined ? undefined : { "--lane": `var(--pc-${card.colour})` };
}

/** Steps that would be drawn on each other are drawn once. */
function distinct(steps: Wire.LaneStep[] = []) {
  const byLook = steps.map(
    (step) => [`${step.kind} ${step.starts} ${step.ends} ${!step.clash}`, step] as const,
  );
  return [...new Map(byLook).values()];
}

function Track({ lane, portion }: { lane: Wire.Lane; portion: (minute?: number) => string }) {
  return (
    <div class="track" aria-hidden="true">
      {distinct(lane.steps).map(({ kind, starts = 0, ends = starts, clash, done }) => (
        <i
          class={classes(
            `of-${kind}`,
            ends > starts && "lasting",
            clash && "clash",
            done && "done",
          )}
          style={{
            left: portion(starts),
            width: ends > starts ? portion(ends - starts) : undefined,
          }}
        />
      ))}
    </div>
  );
}

function Nameplate({ lane, night }: { lane: Wire.Lane; night: string }) {
  const { sheets } = useRoom();
  const card = useCards().get(lane.card ?? "");
  const face = (
    <>
      {card && <Portrait picture={card.picture ?? ""} colour={card.colour} />}
      <span>{lane.name}</span>
    </>
  );
  if (!lane.choices) return <p class="nameplate">{face}</p>;
  return (
    <button
      type="button"
      class="nameplate"
      aria-label={`Plan a step for ${lane.name}`}
      onClick={() => sheets.open({ kind: "route", lane, night })}
    >
      {face}
      <Icon name="add" />
    </button>
  );
}

/** `night` is the words that the chart was asked for with. */
export function Strip({ chart, night }: { chart: Wire.Chart; night: string }) {
  const cards = useCards();
  const { nightfall = 0, minutes = 1, now, lanes = [] } = chart;
  const portion = (minute = 0) => `${(100 * Math.min(minute, minutes)) / minutes}%`;
  const apart = 60 * Math.ceil(minutes / 60 / HOURS_NAMED);
  const hours = Array.from({ length: Math.ceil(minutes / apart) }, (_, at) => at * apart);
  return (
    <div class="strip">
      <div class="scale" aria-hidden="true">
        {hours.map((minute) => (
          <span style={{ left: portion(minute) }}>{timeAt(nightfall, minute)}</span>
        ))}
        {now !== undefined && <i class="moon" style={{ left: portion(now) }} />}
      </div>
      {lanes.map((lane) => (
        <div key={lane.card} class="lane" style={laneColour(cards.get(lane.card ?? ""))}>
          <Nameplate lane={lane} night={night} />
          <Track lane={lane} portion={portion} />
        </div>
      ))}
    </div>
  );
}

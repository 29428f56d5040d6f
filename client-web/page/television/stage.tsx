// The large part of the television: the town, or the cast where there is no town to draw.

import { Portrait, SceneBanner, TownMap } from "../picture";
import { hasSunRisen, isDawn } from "../picture/hour";
import type { Trail } from "../picture/map";
import { onItsFeet } from "../picture/portrait";
import { useCards, useSeat, useStatus } from "../seat/hooks";
import type { Rewind } from "./events";
import { Pages } from "./pages";

const CAST = ["pc", "npc", "wolf", "family", "place", "thing", "thread"];

function Cast() {
  const { scene } = useStatus();
  const title = useSeat().table.title.value;
  const cards = [...useCards().values()].filter(({ kind = "" }) => CAST.includes(kind));
  cards.sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
  return (
    <div class="tv-cast">
      <div class="tv-backdrop">
        <SceneBanner scene={scene ?? { picture: "place-village" }} />
      </div>
      {cards.length === 0 && <p class="tv-unbegun">{title}</p>}
      <Pages turnsWith={cards.length}>
        {cards.map(({ id, picture, colour, name }) => (
          <p key={id} class="tv-billed">
            <Portrait picture={picture} colour={colour} /> {name}
          </p>
        ))}
      </Pages>
    </div>
  );
}

/** Each monster, and the person whom it turns into. */
function Unmasked({ pairs, heading }: { pairs: Wire.Unmasking[]; heading: string }) {
  const cards = useCards();
  return (
    <section class="tv-unmasked" style={{ "--pairs": pairs.length }}>
      <h2>{heading}</h2>
      {pairs.map(({ monster = "", person = "" }, at) => {
        const beast = cards.get(monster);
        const human = cards.get(person);
        return (
          <div key={monster} class="tv-pair" style={{ "--turn": at }}>
            <span class="tv-shadow">
              <Portrait picture={onItsFeet(beast?.picture)} />
            </span>
            <Portrait picture={human?.picture} colour={human?.colour} />
            <p>
              <i>{beast?.name}</i> is <b>{human?.name}</b>
            </p>
          </div>
        );
      })}
    </section>
  );
}

/** A ghost of a clock face, over the town. */
function BackwardClock({ rewind: { replay, minute } }: { rewind: Rewind }) {
  const hours = ((replay.nightfall ?? 0) + minute.value) / 60;
  return (
    <div class="tv-rewind" aria-hidden="true">
      <div class="tv-dial">
        <span class="tv-hand" style={{ rotate: `${hours / 12}turn`, height: "26%" }} />
        <span class="tv-hand" style={{ rotate: `${hours}turn`, height: "40%" }} />
      </div>
    </div>
  );
}

function useTrails(town: Wire.Panel, plan?: Wire.Chart): Trail[] | undefined {
  const cards = useCards();
  return plan?.lanes?.flatMap(({ card, steps = [] }) => {
    if (!card) return [];
    const start = town.map?.find(({ present = [] }) => present.some((one) => one.card === card));
    const walks = steps.filter(({ kind, done }) => kind === "go" && !done);
    const isTonight = typeof plan.now === "number";
    const places = [isTonight ? start?.card : undefined, ...walks.map((walk) => walk.card)];
    return { colour: cards.get(card)?.colour, places: places.flatMap((place) => place ?? []) };
  });
}

interface Props {
  town?: Wire.Panel;
  plan?: Wire.Chart;
  rewind?: Rewind;
  unmasked: Wire.Unmasking[];
  zoom: number;
}

export function Stage({ town = { name: "map" }, plan, rewind, unmasked, zoom }: Props) {
  const status = useStatus();
  const trails = useTrails(town, plan);
  const isDay = hasSunRisen(status);
  const pairs = isDay ? (town.unmasked ?? []) : unmasked;
  return (
    <div class="tv-stage">
      {town.map?.length ? (
        <TownMap
          panel={town}
          zoom={zoom}
          focus={status.scene?.place}
          trails={trails}
          replay={rewind?.replay}
          minute={rewind?.minute.value}
        />
      ) : (
        <Cast />
      )}
      {rewind && <BackwardClock rewind={rewind} />}
      {isDawn(status) && <div class="tv-daylight" />}
      {pairs.length > 0 && <Unmasked pairs={pairs} heading={isDay ? "By daylight" : "Unmasked"} />}
    </div>
  );
}

// The side of the television: the scene, what has just happened, the die, and who is awaited.

import { Portrait } from "../picture";
import { hasSunRisen } from "../picture/hour";
import { familyOf, onItsFeet, pcColour } from "../picture/portrait";
import { useCards, useStatus } from "../seat/hooks";
import type { Told } from "../seat/log";
import { classes, type Line, plain } from "../text/text";
import { Pages } from "./pages";
import { hasADie } from "./reading";

const BANDS = ["terrible", "bad", "acceptable", "good"];
/** A die stays until so many more things have happened. */
const DIE_STAYS_FOR = 2;
const ENDS_A_ROLL = ["undo", "retract", "retracted"];
/** In letters. A longer one is set smaller. */
const LONG_TITLE = 30;
const MOST_NAMED = 5;

/** A PC's name is in its colour. */
function Coloured({ line = [] }: { line?: Line }) {
  const cards = useCards();
  const spans = line.map(({ text, role, card }) => (
    <span
      class={role && `tv-as-${role}`}
      style={{ color: pcColour(cards.get(card ?? "")?.colour) }}
    >
      {text}
    </span>
  ));
  return <>{spans}</>;
}

function SceneHead({ scene }: { scene: Wire.Scene }) {
  const { title = "", picture, here = [], danger } = scene;
  const foe = here.find((one) => danger && familyOf(one.picture) === "beast" && !one.dead);
  const people = here.filter(({ kind }) => kind !== "thing");
  const named = people.slice(0, people.length > MOST_NAMED ? MOST_NAMED - 1 : MOST_NAMED);
  return (
    <header class={classes("tv-scene", danger && "tv-in-danger")} aria-live="polite" aria-atomic>
      <Portrait picture={onItsFeet(foe?.picture ?? picture)} />
      <h2 class={classes(title.length > LONG_TITLE && "tv-long")}>
        {danger && <small>Danger at </small>}
        {title}
      </h2>
      <p class="tv-here">
        {named.map(({ name, picture, colour, dead }) => (
          <span>
            <Portrait picture={picture} colour={colour} dead={dead} /> {name}
            {dead && <span class="pic-spoken"> (dead)</span>}
          </span>
        ))}
        {people.length > named.length && <span>and {people.length - named.length} more</span>}
      </p>
    </header>
  );
}

function lastRoll(story: Told[]) {
  for (const told of story.slice(-1 - DIE_STAYS_FOR).reverse()) {
    if (ENDS_A_ROLL.includes(told.entry.kind ?? "")) return undefined;
    if (hasADie(told.entry)) return told;
  }
  return undefined;
}

/** A screen reader has it from the story already. */
function Die({ told: { entry, isFresh } }: { told: Told }) {
  const { text = [], rolled } = entry;
  const at = text.findLastIndex(({ role }) => role === "die");
  const band = text.slice(at).find(({ role = "" }) => BANDS.includes(role));
  const face = typeof rolled === "number" ? String(rolled) : "";
  return (
    <div class={classes("tv-roll", isFresh && "tv-landing")} aria-hidden="true">
      {face && (
        <p class="tv-die" style={{ "--figures": Math.max(2, face.length) }}>
          <b>{face}</b>
        </p>
      )}
      {band && (
        <p class={`tv-verdict tv-as-${band.role}`}>
          <small>{text[at].text}</small>
          {band.text}
        </p>
      )}
      {!band && !face && <p class="tv-verdict tv-answer">{text[at].text}</p>}
    </div>
  );
}

/** At sunrise nothing makes way, and what was told last, such as who the monsters were, comes first. */
function Story({ story, isDay }: { story: Told[]; isDay: boolean }) {
  const told = (isDay ? [...story].reverse() : story).map(({ key, entry }, at) => {
    const isOlder = !isDay && at < story.length - 1;
    return (
      <div key={key} class="tv-entry" data-is-older={isOlder || undefined}>
        <p>
          {entry.who} <Coloured line={entry.text} />
        </p>
        {entry.details?.map((line) => (
          <p class="tv-detail">
            <Coloured line={line} />
          </p>
        ))}
      </div>
    );
  });
  return <Pages turnsWith={story.at(-1)?.key}>{told}</Pages>;
}

function Plan({ plan: { lanes = [], verdict } }: { plan: Wire.Chart }) {
  const routes = lanes.flatMap(({ name, card, steps = [] }) => {
    const ahead = steps.filter(({ done }) => !done);
    return card && ahead.length > 0 ? { name, card, ahead } : [];
  });
  return (
    <Pages turnsWith={plain(verdict)}>
      <p class="tv-entry">
        <Coloured line={verdict} />
      </p>
      {routes.map(({ name, card, ahead }) => (
        <div key={card} class="tv-entry">
          <Coloured line={[{ text: name, role: "name", card }]} />
          {ahead.map(({ time, label, clash }) => (
            <p class="tv-detail">
              <span class="tv-as-aside">{time}</span> {label}{" "}
              <span class="tv-as-warning">{plain(clash)}</span>
            </p>
          ))}
        </div>
      ))}
    </Pages>
  );
}

export function Telling({ story, plan }: { story: Told[]; plan?: Wire.Chart }) {
  const status = useStatus();
  const isARecap = story.at(-1)?.entry.kind === "loop" || hasSunRisen(status);
  const scene = isARecap || plan ? undefined : status.scene;
  const roll = plan ? undefined : lastRoll(story);
  return (
    <div class="tv-telling">
      {scene && <SceneHead scene={scene} />}
      {plan && <h2>The plan</h2>}
      {plan ? <Plan plan={plan} /> : <Story story={story} isDay={hasSunRisen(status)} />}
      {roll && <Die key={roll.key} told={roll} />}
      {scene?.memory && !roll && <p class="tv-memory">{plain(scene.memory)}</p>}
      <p class="tv-awaited" role="status">
        {status.waits_for}
      </p>
    </div>
  );
}

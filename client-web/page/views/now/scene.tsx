// Where the seat is: the place's picture, and who is there.

import { SceneBanner } from "../../picture/banner";
import { Portrait } from "../../picture/portrait";
import { useRoom } from "../../room/room";
import { useStatus } from "../../seat/hooks";
import { classes } from "../../text/text";
import { Stamp, Words } from "../../text/words";
import "./scene.css";

function Face({ who }: { who: Wire.Presence }) {
  const { sheets } = useRoom();
  const { card = "", name, picture = "", colour, dead, secret } = who;
  return (
    <li>
      <button type="button" class="pick" onClick={() => sheets.open({ kind: "card", id: card })}>
        <Portrait picture={picture} colour={colour} dead={dead} />
        <span class="name">
          {secret && <Stamp />}
          {name}
          {dead && ", dead"}
        </span>
      </button>
    </li>
  );
}

/** What a wide screen has beside the story, for a GM on a phone. */
function ScreenButton() {
  const { seat, sheets, tabs } = useRoom();
  if (!seat.table.hasScreen || tabs.isWide.value) return null;
  return (
    <button type="button" class="to-screen" onClick={() => sheets.open({ kind: "screen" })}>
      The GM's screen
    </button>
  );
}

export function Scene() {
  const { sheets } = useRoom();
  const { scene } = useStatus();
  if (!scene) return <ScreenButton />;
  const { title, place, here, danger, memory } = scene;
  return (
    <section id="scene" class={classes(danger && "danger")} aria-label="The scene">
      <div class="view-of-it">
        <SceneBanner scene={scene} />
        <h2>
          {place ? (
            <button
              type="button"
              class="pick"
              onClick={() => sheets.open({ kind: "card", id: place })}
            >
              {title}
            </button>
          ) : (
            title
          )}
          {danger && <small>Danger</small>}
        </h2>
        <ScreenButton />
      </div>
      {here && (
        <ul class="faces" aria-label="Who is here">
          {here.map((who) => (
            <Face key={who.card} who={who} />
          ))}
        </ul>
      )}
      {memory && (
        <p class="remembered">
          <Words line={memory} />
        </p>
      )}
    </section>
  );
}

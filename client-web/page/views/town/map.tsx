// The town as it stands. On a wide screen, people can be dragged about it.

import { useState } from "preact/hooks";
import { TownMap } from "../../picture";
import { useRoom } from "../../room/room";
import { classes } from "../../text/text";
import { useDealt } from "../parts/rows";
import { useDragging } from "./dragging";
import { useSortedCards } from "./list";

const PEOPLE = ["pc", "npc", "wolf", "family"];

/** Everybody, and first those who are not on the map. */
function Tray({ places }: { places: Wire.MapPlace[] }) {
  const { sheets } = useRoom();
  const placed = new Set(places.flatMap(({ present = [] }) => present.map(({ card }) => card)));
  const people = useSortedCards().filter(({ kind = "" }) => PEOPLE.includes(kind));
  people.sort((one, other) => Number(placed.has(one.id)) - Number(placed.has(other.id)));
  const { dealt, more } = useDealt(people);
  return (
    <div class="tray">
      <small>Drag a name to a place, or choose one:</small>
      {dealt.map(({ id, name }) => (
        <button
          type="button"
          key={id}
          class={classes(!placed.has(id) && "nowhere")}
          data-mover={id}
          aria-label={`Move ${name}`}
          onClick={() => sheets.open({ kind: "moving", id })}
        >
          {name}
        </button>
      ))}
      {more}
    </div>
  );
}

export function LiveMap({ panel, hasTray }: { panel: Wire.Panel; hasTray?: boolean }) {
  const { seat, sheets, tabs } = useRoom();
  const [isTrayOpen, setTray] = useState(false);
  const { begin, dragged } = useDragging();
  const mayDrag = tabs.isWide.value && !seat.table.isWatcher.value;
  return (
    <div class="live-map" onPointerDown={mayDrag ? begin : undefined}>
      <div class="land">
        <TownMap panel={panel} onPick={(id: string) => sheets.open({ kind: "card", id })} />
      </div>
      {hasTray && (
        <button
          type="button"
          class="to-tray"
          aria-expanded={isTrayOpen}
          onClick={() => setTray(!isTrayOpen)}
        >
          Move somebody
        </button>
      )}
      {isTrayOpen && <Tray places={panel.map ?? []} />}
      {dragged && (
        <p class="dragged" style={{ translate: `${dragged.x}px ${dragged.y}px` }}>
          {dragged.words}
        </p>
      )}
    </div>
  );
}

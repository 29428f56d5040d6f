// Dragging somebody to a place. The map marks each with `data-mover` or `data-place`.

import { useLayoutEffect, useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { useUpdate } from "../../seat/hooks";

/** A press that strays no further than this is a tap. */
const SLOP_PX = 6;

interface Grip {
  card: string;
  x: number;
  y: number;
}

function placeUnder({ clientX, clientY }: PointerEvent) {
  const places = document
    .elementsFromPoint(clientX, clientY)
    .map((one) => one.closest("[data-place]"));
  return places.find(Boolean)?.getAttribute("data-place") ?? undefined;
}

/** The release would otherwise click what the drag began on. */
function swallowTheClick() {
  const swallow = (click: Event) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
}

export function useDragging() {
  const { offers, seat } = useRoom();
  const [grip, setGrip] = useState<Grip | undefined>(undefined);
  const [dragged, setDragged] = useState<{ x: number; y: number; words: string } | undefined>(
    undefined,
  );
  const letGo = () => {
    setGrip(undefined);
    setDragged(undefined);
  };
  // The curtain must not leave a secret name under the pointer.
  useUpdate("welcome", letGo);

  useLayoutEffect(() => {
    if (!grip) return;
    const nameOf = (id = "") => seat.table.cards.value.get(id)?.name;
    const hasStrayed = ({ clientX, clientY }: PointerEvent) =>
      Math.hypot(clientX - grip.x, clientY - grip.y) >= SLOP_PX;
    const move = (event: PointerEvent) => {
      const words = [nameOf(grip.card), nameOf(placeUnder(event))].filter(Boolean).join(" to ");
      if (hasStrayed(event)) setDragged({ x: event.clientX, y: event.clientY, words });
    };
    const release = (event: PointerEvent) => {
      letGo();
      if (!hasStrayed(event)) return;
      swallowTheClick();
      const place = placeUnder(event);
      if (place) offers.drop(grip.card, place);
    };
    const ending = new AbortController();
    addEventListener("pointermove", move, ending);
    addEventListener("pointerup", release, ending);
    addEventListener("pointercancel", letGo, ending);
    addEventListener("keydown", letGo, ending);
    return () => ending.abort();
  }, [grip]);

  const begin = ({ target, button, clientX, clientY }: PointerEvent) => {
    const mover = target instanceof Element ? target.closest("[data-mover]") : undefined;
    const card = mover?.getAttribute("data-mover");
    if (card && button === 0) setGrip({ card, x: clientX, y: clientY });
  };
  return { begin, dragged };
}

// The first three of the seat's moves. A press that was meant for what stood there before is refused.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { useStatus } from "../../seat/hooks";
import { keyOf, OfferButton } from "../parts/choices";

const MOVES_IN_SIGHT = 3;
/** Nobody reads a new move, and means it, sooner than this. */
const SETTLING_MS = 400;
const CHANGED = "The moves have just changed, so nothing was done. Look, and choose again.";

export function movesInSight({ offers = [] }: Wire.Status) {
  return offers.slice(0, MOVES_IN_SIGHT);
}

/** Those of some offers that are not among the moves in sight, so that none is offered twice. */
export function besidesTheMoves(status: Wire.Status, offers: Wire.Offer[] = []) {
  const shown = movesInSight(status);
  return offers.filter(({ line }) => !shown.some((move) => move.line === line));
}

/** What was drawn, once it has been in sight for long enough to be read. */
function useSettled(drawn: string) {
  const [settled, setSettled] = useState("");
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(drawn), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [drawn]);
  return settled === drawn;
}

export function Moves() {
  const { notices, offers } = useRoom();
  const moves = movesInSight(useStatus());
  const drawn = JSON.stringify(
    moves.map(({ label, note, line, target }) => [label, note, line, target]),
  );
  const isSettled = useSettled(drawn);
  /** What was in sight as a finger came down, if it had settled. */
  const touched = useRef<string | undefined>(undefined);
  const group = useRef<HTMLDivElement>(null);

  // A move that goes takes the focus with it, and a keyboard would start again from the top.
  const hadFocus = group.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) group.current?.focus();
  });

  const choose = (offer: Wire.Offer) => {
    const isMeant = isSettled && (touched.current ?? drawn) === drawn;
    touched.current = undefined;
    if (isMeant) offers.take(offer);
    else notices.refuse({ text: CHANGED });
  };
  return (
    <div
      id="moves"
      ref={group}
      class="choices stacked"
      role="group"
      aria-label="Moves"
      tabIndex={-1}
      onPointerDown={() => (touched.current = isSettled ? drawn : "")}
      onPointerCancel={() => (touched.current = undefined)}
      onKeyDown={() => (touched.current = undefined)}
    >
      {moves.map((offer, at) => (
        <OfferButton
          key={keyOf(offer)}
          offer={offer}
          isLikeliest={at === 0}
          isHeld={!isSettled}
          choose={choose}
        />
      ))}
    </div>
  );
}

// How a view reaches the seat. One that reads a signal's `value` is drawn again when it changes.

import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { Events } from "./link";
import type { Seat } from "./seat";

export const SeatContext = createContext<Seat | undefined>(undefined);

export function useSeat() {
  const seat = useContext(SeatContext);
  if (!seat) throw new Error("A view was drawn with no seat.");
  return seat;
}

export function useStatus() {
  return useSeat().table.status.value;
}

/** By id. */
export function useCards() {
  return useSeat().table.cards.value;
}

/**
 * A panel that is kept up to date. There is none until the hub has answered for these words.
 * Two of one name that are wanted at once each need a slot.
 */
export function usePanel(name: string, words = "", slot = name) {
  const { panels } = useSeat();
  useLayoutEffect(() => panels.follow({ name, words, slot }), [panels, name, words, slot]);
  const held = panels.held(slot);
  return held?.words === words ? held.panel : undefined;
}

/** Hears each update of one type, after the seat's signals have. */
export function useUpdate<Type extends keyof Events>(
  type: Type,
  listener: (update: Events[Type]) => void,
) {
  const { link } = useSeat();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => link.on(type, (update) => latest.current(update)), [link, type]);
}

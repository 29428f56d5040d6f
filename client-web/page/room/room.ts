// The page's own state, above the seat's: what is open, typed and on show. Nothing in this folder draws.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { Answers } from "./answers";
import { Curtain } from "./curtain";
import { Desk } from "./desk";
import { Door } from "./door";
import { Reports } from "./reports";

/** Its parts listen to the hub in the order that they are made. */
export class Room extends Desk {
  readonly door = new Door(this);
  readonly curtain = new Curtain(this);
  readonly answers = new Answers(this, this.door);
  readonly reports = new Reports(this);
}

export const RoomContext = createContext<Room | undefined>(undefined);

export function useRoom() {
  const room = useContext(RoomContext);
  if (!room) throw new Error("A view was drawn outside the room.");
  return room;
}

/** Where this does not hold, focusing a field raises a keyboard over half of the screen. */
export function hasKeyboard() {
  return matchMedia("(hover: hover) and (pointer: fine)").matches;
}

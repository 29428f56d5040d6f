// Garou's page. It holds no rules and no grammar: seat/ talks to the hub, room/ keeps what is open
// and typed, and views/ draws them.

import { render } from "preact";
import { guardAgainstSlips } from "./room/device";
import { Room, RoomContext } from "./room/room";
import { SeatContext } from "./seat/hooks";
import { Seat } from "./seat/seat";
import "./views/ink.css";
import { Page } from "./views/frame/page";

/** The tests and the browser's console have it as `garou.seat`. */
export const seat = new Seat();
const room = new Room(seat);

guardAgainstSlips();
room.door.readInvitation();
render(
  <SeatContext value={seat}>
    <RoomContext value={room}>
      <Page />
    </RoomContext>
  </SeatContext>,
  document.getElementById("page") as HTMLElement,
);

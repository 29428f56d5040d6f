// Who is at the table, and the way out.

import { storage } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { leave, leaveAndForget } from "./door.js";
import { button, fill, make } from "./elements.js";
import { take } from "./offers.js";
import { openSaving } from "./saving.js";
import { openSheet } from "./sheet.js";
import { unfolding } from "./unfolding.js";

/** @param {Wire.Seat} seat @param {ReturnType<unfolding>} unfolds */
function seatRow({ id = 0, name, gm, host, present }, unfolds) {
  const roles = [
    gm && name !== "GM" && "GM",
    host && "host",
    id === storage.seat && "you",
    present ? "here" : "away",
  ];
  const face = [make("b", "", name), " ", make("small", "", roles.filter(Boolean).join(", "))];
  return make("li", "", unfolds(String(id), present ? "seat present" : "seat", face));
}

export function openSeats() {
  const [list, unfolds] = [make("ul", "seats"), unfolding("seat")];
  const invite = () => take({ line: "invite", ready: true });
  const body = [
    list,
    !table.isWatcher &&
      make(
        "div",
        "choices",
        button("", "Invite a friend", invite),
        button("", "Save the story", openSaving),
      ),
    make(
      "div",
      "choices",
      button("", "Leave", leave),
      !table.isWatcher && button("", "Leave, and forget this seat here", leaveAndForget),
    ),
  ];
  openSheet(table.title, body, {
    repaint: () =>
      fill(
        list,
        table.seats.map((seat) => seatRow(seat, unfolds)),
      ),
  });
}

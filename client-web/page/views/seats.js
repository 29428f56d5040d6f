// Who is at the table, how friends get in, and the way out.

import { forgetSeat, pocket } from "../seat/pocket.js";
import { table } from "../seat/table.js";
import { leave } from "./door.js";
import { button, drawn, fill, make, marked } from "./elements.js";
import { offerButtons } from "./offers.js";
import { openSheet } from "./sheet.js";

/** The blank modules that a reader needs around a QR code. */
const QUIET_ZONE = 4;

/** @param {Wire.Seat} seat */
function seatRow({ name, gm, host, present }) {
  const roles = [
    gm && name !== "GM" && "GM",
    host && "host",
    name === table.status.name && "you",
    present ? "here" : "away",
  ];
  return make(
    "li",
    present ? "present" : "",
    make("b", "", name),
    " ",
    make("small", "", roles.filter(Boolean).join(", ")),
  );
}

export function openSeats() {
  const list = make("ul", "seats");
  const forget = () => {
    forgetSeat(pocket.pass?.token);
    leave();
  };
  const body = [
    list,
    !table.isWatcher && offerButtons([{ label: "invite a friend", line: "invite", ready: true }]),
    make(
      "div",
      "choices",
      button("", "Leave", leave),
      !table.isWatcher && button("", "Leave, and forget this seat here", forget),
    ),
  ];
  openSheet(table.title, body, { repaint: () => fill(list, table.seats.map(seatRow)) });
}

/** @param {string[]} rows */
function qrCode(rows) {
  const modules = rows.flatMap((row, y) =>
    [...row].map((module, x) =>
      module === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "",
    ),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const frame = {
    class: "qr",
    viewBox: `0 0 ${side} ${side}`,
    role: "img",
    "aria-label": "QR code",
  };
  return drawn("svg", frame, drawn("path", { d: modules.join("") }));
}

/** @param {Wire.Invitation} invitation */
export function openInvitation({ code, ways = [], advice }) {
  const body = make("div", "invitation");
  const show = (/** @type {Wire.WayIn | undefined} */ way) => {
    const at = way ? ways.indexOf(way) : 0;
    const next = `Next address (${at + 1} of ${ways.length})`;
    fill(
      body,
      way?.qr && qrCode(way.qr),
      make("p", "code", code ?? "No code is needed"),
      marked(make("p", "as-command", way?.url), { role: "status" }),
      ways.length > 1 && button("", next, () => show(ways[(at + 1) % ways.length])),
      make("p", "as-aside", advice),
    );
  };
  // The address that brought this page is known to work, so it comes first.
  const isInUse = (/** @type {Wire.WayIn} */ { address }) => Number(address === location.host);
  ways.sort((one, other) => isInUse(other) - isInUse(one));
  show(ways[0]);
  openSheet("Scan to join", body);
}

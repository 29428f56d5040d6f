// How friends get in: a QR code and the table's code, on a screen that is held up to the room.

import { on } from "../seat/link.js";
import { table } from "../seat/table.js";
import { clearAnnouncements } from "./announce.js";
import { button, fill, make, svgElement, withAttributes } from "./elements.js";
import { isPosterShown, openSheet } from "./sheet.js";

/** The blank modules that a reader needs around a QR code. */
const QUIET_ZONE = 4;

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
  return svgElement("svg", frame, svgElement("path", { d: modules.join("") }));
}

/** @param {Wire.Invitation} invitation */
export function openInvitation({ code, ways = [], advice }) {
  const body = make("div", "invitation");
  let shown = ways[0];
  const show = (/** @type {Wire.WayIn | undefined} */ way) => {
    if (way) shown = way;
    const at = way ? ways.indexOf(way) : 0;
    const next = `Next address (${at + 1} of ${ways.length})`;
    fill(
      body,
      way?.qr && qrCode(way.qr),
      make("p", "code", code ?? "No code is needed"),
      withAttributes(make("p", "as-command", way?.url), { role: "status" }),
      ways.length > 1 && button("", next, () => show(ways[(at + 1) % ways.length])),
      make("p", "as-aside", table.status.door ?? advice),
    );
  };
  // The address that brought this page is known to work, so it comes first.
  const isInUse = (/** @type {Wire.WayIn} */ { address }) => Number(address === location.host);
  ways.sort((one, other) => isInUse(other) - isInUse(one));
  show(ways[0]);
  clearAnnouncements();
  openSheet("Scan to join", body, { isPoster: true, repaint: () => show(shown) });
}

// The code has changed, so the one on show would let nobody in.
on("news", ({ invitation }) => invitation && isPosterShown() && openInvitation(invitation));

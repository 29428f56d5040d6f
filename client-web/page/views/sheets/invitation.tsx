// How friends get in: a QR code and the table's code, on a screen that is held up to the room.

import { useState } from "preact/hooks";
import type { SheetOf } from "../../room/sheets";
import { useStatus } from "../../seat/hooks";
import { SheetFrame } from "./frame";

/** The blank modules that a reader needs around a QR code. */
const QUIET_ZONE = 4;

function QrCode({ rows }: { rows: string[] }) {
  const modules = rows.flatMap((row, y) =>
    [...row].map((module, x) =>
      module === "1" ? `M${x + QUIET_ZONE} ${y + QUIET_ZONE}h1v1h-1z` : "",
    ),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  return (
    <svg class="qr" viewBox={`0 0 ${side} ${side}`} role="img" aria-label="QR code">
      <path d={modules.join("")} />
    </svg>
  );
}

export function InvitationSheet({ sheet: { invitation } }: { sheet: SheetOf<"invitation"> }) {
  const { door } = useStatus();
  const [at, setAt] = useState(0);
  // The address that brought this page is known to work, so it comes first.
  const isInUse = ({ address }: Wire.WayIn) => Number(address === location.host);
  const ways = [...(invitation.ways ?? [])].sort((one, other) => isInUse(other) - isInUse(one));
  const way = ways.at(at);
  return (
    <SheetFrame title="Scan to join" look="poster">
      {way?.qr && <QrCode rows={way.qr} />}
      <p class="code">{invitation.code ?? "No code is needed"}</p>
      <p class="as-command" role="status">
        {way?.url}
      </p>
      {ways.length > 1 && (
        <button type="button" class="steady" onClick={() => setAt((at + 1) % ways.length)}>
          Next address ({at + 1} of {ways.length})
        </button>
      )}
      <p class="as-aside">{door ?? invitation.advice}</p>
    </SheetFrame>
  );
}

// You and the table: the party, who is seated, and the way out.

import { useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { useSeat } from "../../seat/hooks";
import { Party } from "../parts/party";
import { Titled } from "../parts/rows";
import { SheetFrame } from "./frame";
import { Unfolding } from "./unfolding";

function Seats() {
  const { storage, table } = useSeat();
  const [unfolded, setUnfolded] = useState<string | undefined>(undefined);
  return (
    <div>
      {table.seats.value.map(({ id = 0, name, gm, host, present }) => {
        const isOwn = id === storage.get("seat");
        const roles = [gm && name !== "GM" && "GM", host && "host", isOwn && "you"];
        return (
          <Unfolding
            key={id}
            panel="seat"
            words={String(id)}
            look="row"
            {...{ unfolded, setUnfolded }}
          >
            <b>{name}</b>{" "}
            <small>{[...roles, present ? "here" : "away"].filter(Boolean).join(", ")}</small>
          </Unfolding>
        );
      })}
    </div>
  );
}

export function SeatsSheet() {
  const { door, offers, seat, sheets } = useRoom();
  const isSeated = !seat.table.isWatcher.value;
  const button = (label: string, press: () => void) => (
    <button type="button" onClick={press}>
      {label}
    </button>
  );
  return (
    <SheetFrame title={seat.table.title.value}>
      <Party />
      <Titled heading="At the table">
        <Seats />
      </Titled>
      <div class="choices">
        {isSeated && button("Invite a friend", () => offers.take({ line: "invite", ready: true }))}
        {isSeated && button("Save the story", () => sheets.open({ kind: "saving" }))}
        {button("Leave", () => door.leave())}
        {isSeated && button("Leave, and forget this seat here", () => door.leaveAndForget())}
      </div>
    </SheetFrame>
  );
}

// The next of a newcomer's first steps. Its offers are among the moves.

import { checksum } from "../../seat/checksums";
import { useRoom } from "../../room/room";
import { useStatus } from "../../seat/hooks";
import { IconButton } from "../parts/icons";

export function Guide() {
  const { seat, sheets } = useRoom();
  const { text, offers } = useStatus().step ?? {};
  // Its words may name a card, which a retraction would have to take out of the storage.
  if (!text || seat.storage.get("closedGuide") === checksum(text)) return null;
  const open = () =>
    sheets.open({ kind: "offers", title: "What next", lines: [[{ text }]], offers });
  return (
    <div class="guide">
      <button type="button" class="pick" onClick={open}>
        {text}
      </button>
      <IconButton
        icon="close"
        label="Close the guide"
        onClick={() => seat.storage.set({ closedGuide: checksum(text) })}
      />
    </div>
  );
}

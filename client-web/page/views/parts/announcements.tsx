// What a screen reader is told.

import { useRoom } from "../../room/room";

/** The live region of one sheet, or else of the page. */
export function Announcements({ sheet }: { sheet?: number }) {
  const said = useRoom().announcer.said.value.filter((line) => line.sheet === sheet);
  return (
    <div class="unseen announcements" aria-live="polite">
      {said.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

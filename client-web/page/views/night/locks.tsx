// Every lock, with a search.

import { useState } from "preact/hooks";
import { useUpdate } from "../../seat/hooks";
import { matcher, plain } from "../../text/text";
import { PanelSection, Search } from "../parts/rows";

export function Locks({ section }: { section: Wire.Section }) {
  const [sought, setSought] = useState("");
  // The curtain may have fallen.
  useUpdate("welcome", () => setSought(""));
  const hasTheWords = matcher(sought);
  const rows = section.rows?.filter(
    ({ text, details = [] }) => !sought || hasTheWords([text, ...details].map(plain).join(" ")),
  );
  return (
    <div class="leaves">
      <p class="as-aside">
        A problem that has been rolled is locked: it ends the same way each night, unless you come
        better prepared.
      </p>
      <Search label="Find a lock" value={sought} set={setSought} />
      <PanelSection section={{ name: section.name, rows }} />
      {rows?.length === 0 && <p class="empty">No lock has those words.</p>}
    </div>
  );
}

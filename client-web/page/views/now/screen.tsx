// The GM's screen: all that it takes to run a night, in sight at once on a laptop.

import { useState } from "preact/hooks";
import { usePanel, useStatus } from "../../seat/hooks";
import { classes, plain } from "../../text/text";
import { Lines } from "../../text/words";
import { Choices } from "../parts/choices";
import { Awaited, RowToPickUp, sectionOf } from "../parts/rows";
import { Party } from "../parts/party";
import { LiveMap } from "../town/map";
import { besidesTheMoves } from "./moves";
import "./screen.css";

/** The rest are folded until they are wanted. */
const SPREAD = ["briefing", "ahead"];

/** The time itself is in the masthead, and what is next heads the list of what is ahead. */
function Clock({ panel }: { panel: Wire.Panel }) {
  const status = useStatus();
  const { details, offers } = sectionOf(panel, "clock")?.rows?.[0] ?? {};
  return (
    <div class="screen-clock" role="group" aria-label="The clock">
      <Choices offers={besidesTheMoves(status, offers)} />
      {!sectionOf(panel, "ahead") && <Lines lines={details} />}
    </div>
  );
}

function List({ section: { name = "", heading = "", rows = [] } }: { section: Wire.Section }) {
  const [isOpen, setOpen] = useState(SPREAD.includes(name));
  // The event that waits for a ruling is above the moves, and is not listed again.
  const ruling = plain(useStatus().waiting?.[0]?.text);
  const listed = rows.filter(({ text }) => !ruling.includes(plain(text)));
  return (
    <div class={classes("list", `of-${name}`, isOpen && "spread")}>
      <button
        type="button"
        class="pick label"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {heading}
      </button>
      {isOpen && (
        <div tabIndex={0} role="group" aria-label={heading}>
          {listed.map((row) => (
            <RowToPickUp row={row} title={heading} />
          ))}
        </div>
      )}
    </div>
  );
}

function Lists({ panel, without }: { panel: Wire.Panel; without: string[] }) {
  const sections = panel.sections?.filter(({ name = "" }) => !without.includes(name));
  return (
    <div class="lists">
      {sections?.map((section) => (
        <List key={section.name} section={section} />
      ))}
    </div>
  );
}

/** With no map, for a sheet. */
export function NarrowScreen() {
  const panel = usePanel("screen");
  if (!panel) return <Awaited />;
  return (
    <>
      <Clock panel={panel} />
      <Lists panel={panel} without={["clock"]} />
    </>
  );
}

export function GmScreen() {
  const panel = usePanel("screen");
  const town = usePanel("map");
  if (!panel || !town) return <Awaited />;
  return (
    <div class="screen">
      <Clock panel={panel} />
      {town.map ? (
        <LiveMap panel={town} hasTray />
      ) : (
        <p class="empty raised">The town is drawn here, as you name its places.</p>
      )}
      <div class="company" tabIndex={0} role="group" aria-label="The party">
        <Party isBesideTheMoves />
      </div>
      <Lists panel={panel} without={["clock", "where"]} />
    </div>
  );
}

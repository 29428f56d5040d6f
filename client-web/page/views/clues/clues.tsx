// Clues: the suspects against the monsters, as a grid that is tapped, and all that has been found out.

import { useState } from "preact/hooks";
import { Portrait } from "../../picture";
import { useRoom } from "../../room/room";
import { useCards, usePanel } from "../../seat/hooks";
import { classes } from "../../text/text";
import { Lines } from "../../text/words";
import { Choices } from "../parts/choices";
import { Awaited, PanelSections, sectionOf } from "../parts/rows";
import { Sides } from "../parts/sides";
import "./clues.css";

const SIDES = { grid: "The suspects", findings: "What you have learned" };
const OPINIONS: Record<string, { sign: string; words: string }> = {
  yes: { sign: "●", words: "marked as it" },
  no: { sign: "×", words: "ruled out" },
  maybe: { sign: "?", words: "perhaps" },
  blank: { sign: "", words: "not marked" },
};

function Named({ id = "", name }: { id?: string; name?: string }) {
  const { sheets } = useRoom();
  const card = useCards().get(id);
  if (!card) return <>{name}</>;
  return (
    <button type="button" class="pick" onClick={() => sheets.open({ kind: "card", id })}>
      <Portrait picture={card.picture ?? ""} colour={card.colour} />
      <span>{name}</span>
    </button>
  );
}

function Mark({ mark: { opinion = "blank", offers }, about }: { mark: Wire.Mark; about: string }) {
  const room = useRoom();
  const { sign, words } = OPINIONS[opinion] ?? OPINIONS.maybe;
  const offer = offers?.[0];
  return (
    <button
      type="button"
      class={classes("mark", `is-${opinion}`, offer && room.seat.acts.isOnItsWay(offer) && "sent")}
      aria-label={`${about}: ${words}`}
      disabled={!offer}
      onClick={() => offer && room.offers.take(offer)}
    >
      {sign}
    </button>
  );
}

function Suspects({ grid: { columns = [], column_cards = [], rows = [] } }: { grid: Wire.Grid }) {
  return (
    <table class="suspects steady">
      <caption>Tap once to rule somebody out, and again to name them.</caption>
      <thead>
        <tr>
          <th scope="col">Who is who?</th>
          {columns.map((name, at) => (
            <th scope="col">
              <Named id={column_cards[at]} name={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ card, label, marks = [] }) => (
          <tr key={card}>
            <th scope="row">
              <Named id={card} name={label} />
            </th>
            {columns.map((monster, at) => (
              <td>
                <Mark mark={marks[at] ?? {}} about={`${label} as ${monster}`} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** The grid does the marking, so the suspects are listed only for what is known of them. */
function findings(sections: Wire.Section[] = []) {
  const forReading = (section: Wire.Section) => {
    if (section.name !== "suspects") return section;
    return { ...section, rows: section.rows?.map((row) => ({ ...row, offers: undefined })) };
  };
  const shown = sections.filter(({ name }) => name !== "accusing").map(forReading);
  // The clues, as they were told, come before what is made of them.
  return shown.sort((one, other) => Number(other.name === "clues") - Number(one.name === "clues"));
}

export function Clues() {
  const isWide = useRoom().tabs.isWide.value;
  const panel = usePanel("notebook");
  const [side, setSide] = useState<keyof typeof SIDES>("grid");
  if (!panel) return <Awaited />;
  const accusing = sectionOf(panel, "accusing")?.rows?.[0];
  const hasSides = !isWide && panel.grid;
  const showsGrid = !hasSides || side === "grid";
  return (
    <div class="clues">
      {hasSides && <Sides sides={SIDES} shown={side} show={setSide} />}
      {showsGrid && panel.grid && <Suspects grid={panel.grid} />}
      {(!hasSides || side === "findings") && (
        <div class="leaves" tabIndex={0} role="group" aria-label={SIDES.findings}>
          <PanelSections sections={findings(panel.sections)} />
          <Choices offers={panel.offers} />
        </div>
      )}
      {showsGrid && accusing && (
        <div class="accusing" role="group" aria-label="The accusation">
          <Lines lines={[accusing.text ?? [], ...(accusing.details ?? [])]} />
          <Choices offers={accusing.offers} isStacked hasLikeliest />
        </div>
      )}
    </div>
  );
}

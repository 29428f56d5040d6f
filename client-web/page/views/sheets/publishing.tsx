// Imported cards that wait behind the screen, as a list to tick. The hub asks before any comes out.

import { useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import type { SheetOf } from "../../room/sheets";
import { usePanel } from "../../seat/hooks";
import type { Form } from "../../seat/storage";
import { matcher, plain, underHeadings } from "../../text/text";
import { Lines } from "../../text/words";
import { Choices } from "../parts/choices";
import { Awaited, Search, Titled, useDealt } from "../parts/rows";
import { SheetFrame } from "./frame";

const TITLE = "Publish cards";
const DEALT_AT_FIRST = 60;
/** As many as the hub takes by name in one act. */
const MOST_TICKED = 100;

interface Unpublished {
  name: string;
  heading?: string;
  details?: Wire.Span[][];
}

function cardsIn({ sections = [] }: Wire.Panel): Unpublished[] {
  return sections.flatMap(({ heading, rows = [] }) =>
    rows
      .filter(({ card }) => card)
      .map(({ text, details }) => ({ name: text?.[0].text ?? "", heading, details })),
  );
}

/** The list comes back with its ticks after a refusal, a "Not now" or a reload. */
function formOf(names: string[]): Form {
  return { title: TITLE, act: { verb: "publish", fields: { subject: names.join("; ") } } };
}

interface TicksProps {
  cards: Unpublished[];
  ticked: string[];
  toggle: (name: string) => void;
}

function Ticks({ cards, ticked, toggle }: TicksProps) {
  const { dealt, more } = useDealt(cards, DEALT_AT_FIRST);
  if (cards.length === 0) return <p class="empty">No card that waits has that name.</p>;
  return (
    <>
      {underHeadings(dealt, ({ heading }) => heading).map(({ heading, items }) => (
        <Titled key={heading} heading={heading}>
          {items.map(({ name, details }) => (
            <div key={name} class="unpublished">
              <label class="tick">
                <input
                  type="checkbox"
                  checked={ticked.includes(name)}
                  onChange={() => toggle(name)}
                />
                {name}
              </label>
              <Lines lines={details} />
            </div>
          ))}
        </Titled>
      ))}
      {more}
    </>
  );
}

function Sender({
  count,
  refusal,
  send,
}: {
  count: number;
  refusal?: string;
  send: (label: string) => void;
}) {
  const isTooMany = count > MOST_TICKED;
  const label = count > 0 ? `Publish ${count} ${count > 1 ? "cards" : "card"}` : "Tick a card";
  return (
    <div class="sending">
      <p class="as-warning" role="status">
        {isTooMany ? `At most ${MOST_TICKED} cards go at once. Untick some.` : refusal}
      </p>
      <button
        type="button"
        class="primary"
        disabled={count === 0 || isTooMany}
        onClick={() => send(label)}
      >
        {label}
      </button>
    </div>
  );
}

export function PublishingSheet({ sheet }: { sheet: SheetOf<"publishing"> }) {
  const { notices, seat, sheets } = useRoom();
  const panel = usePanel("unpublished");
  const [ticked, setTicked] = useState(sheet.ticked);
  const [sought, setSought] = useState("");
  const cards = panel ? cardsIn(panel) : [];
  // Another may have been published meanwhile.
  const chosen = cards.map(({ name }) => name).filter((name) => ticked.includes(name));

  const toggle = (name: string) => {
    const now = ticked.includes(name) ? ticked.filter((one) => one !== name) : [...ticked, name];
    setTicked(now);
    seat.storage.set({ form: formOf(now) });
  };
  const submit = (move: Wire.Play, label?: string) => {
    sheets.close();
    notices.clear();
    seat.acts.play(move, { draft: { form: formOf(ticked) }, label });
  };
  const refusal = ticked === sheet.ticked ? sheet.refusal?.text : undefined;
  const send = (label: string) => submit({ act: formOf(chosen).act }, label);
  const hasTheWords = matcher(sought);
  return (
    <SheetFrame
      title={TITLE}
      look="tall"
      holdsTyping
      foot={<Sender count={chosen.length} refusal={refusal} send={send} />}
    >
      <p class="as-aside">
        Everybody will see the lines that are shown here. Nothing marked secret is among them.
      </p>
      <Search label="Find a card to publish" value={sought} set={setSought} />
      {!panel && <Awaited />}
      {panel && cards.length === 0 && (
        <p class="empty">{plain(panel.sections?.[0]?.rows?.[0]?.text)}</p>
      )}
      {!sought && (
        <Choices offers={panel?.offers} choose={({ line, label }) => submit({ line }, label)} />
      )}
      {cards.length > 0 && (
        <Ticks
          cards={cards.filter(({ name }) => hasTheWords(name))}
          ticked={ticked}
          toggle={toggle}
        />
      )}
    </SheetFrame>
  );
}

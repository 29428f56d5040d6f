// Something else: the rest of the seat's moves, and then every verb in its catalogue.

import { useLayoutEffect, useState } from "preact/hooks";
import { hasKeyboard, useRoom } from "../../room/room";
import { matcher, underHeadings, verbTitle } from "../../text/text";
import { besidesTheMoves } from "../now/moves";
import { Choices } from "../parts/choices";
import { Search, Titled } from "../parts/rows";
import { verbsFound } from "./finding";
import { SheetFrame } from "./frame";

/** Wanted often, and seldom among the hub's offers. */
const AT_HAND: Record<string, string> = {
  say: "Say something",
  ooc: "Speak out of character",
  roll: "Roll dice",
  ask: "Ask a yes-or-no question",
  note: "Make a note",
  whisper: "Whisper",
  undo: "Undo",
  retract: "Undo, and erase its words",
};

function useChoosing() {
  const { forms, offers, sheets } = useRoom();
  return ({ name, fields, reads }: Wire.VerbHelp) => {
    if (name === "export") sheets.open({ kind: "saving" });
    else if (reads && !fields) offers.take({ line: name, label: verbTitle(name), ready: true });
    else forms.begin({ title: verbTitle(name), act: { verb: name } });
  };
}

function Verbs({ verbs }: { verbs: Wire.VerbHelp[] }) {
  const choose = useChoosing();
  return verbs.map((verb) => (
    <button type="button" key={verb.name} class="verb" onClick={() => choose(verb)}>
      <b>{verbTitle(verb.name)}</b> <small>{verb.brief ?? verb.about}</small>
    </button>
  ));
}

/** Its verbs are drawn when it is unfolded. */
function Group({ heading, verbs }: { heading: string; verbs: Wire.VerbHelp[] }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{heading}</summary>
      {isOpen && <Verbs verbs={verbs} />}
    </details>
  );
}

function Catalogue({ verbs, offers }: { verbs: Wire.VerbHelp[]; offers: Wire.Offer[] }) {
  const choose = useChoosing();
  const isOffered = (name: string) => offers.some(({ verb, ready }) => verb === name && !ready);
  const atHand = Object.keys(AT_HAND).flatMap((name) => verbs.filter((verb) => verb.name === name));
  return (
    <>
      <Titled heading="At any time">
        <div class="choices">
          {atHand.map(
            (verb) =>
              !isOffered(verb.name) && (
                <button type="button" onClick={() => choose(verb)}>
                  {AT_HAND[verb.name]}
                </button>
              ),
          )}
        </div>
      </Titled>
      <Titled heading="Every move">
        <div>
          {underHeadings(verbs, ({ group }) => group).map(({ heading, items }) => (
            <Group key={heading} heading={heading} verbs={items} />
          ))}
        </div>
      </Titled>
    </>
  );
}

export function MovesSheet() {
  const { offers: taking, seat, tabs } = useRoom();
  const [sought, setSought] = useState("");
  // They stay as they were when it was opened, so that news moves none from under a finger.
  const [offers] = useState(() => {
    const status = seat.table.status.peek();
    return taking.aimed(
      tabs.isStoryInSight.peek() ? besidesTheMoves(status, status.offers) : status.offers,
    );
  });
  useLayoutEffect(() => {
    if (hasKeyboard()) document.querySelector<HTMLElement>("#sheet input")?.focus();
  }, []);

  // This list is the help, for somebody who types no commands.
  const verbs = seat.table.catalogue.value.filter(({ name }) => name !== "help");
  const found = verbsFound(verbs, sought);
  const fitting = offers.filter(({ label = "" }) => matcher(sought)(label));
  return (
    <SheetFrame title="Something else" look="tall">
      <Search label="Find a move" value={sought} set={setSought} />
      <div class="other-moves">
        <Choices offers={fitting} />
      </div>
      {sought.trim() ? (
        <div>
          <Verbs verbs={found} />
        </div>
      ) : (
        <Catalogue verbs={verbs} offers={offers} />
      )}
      {sought.trim() && found.length + fitting.length === 0 && (
        <p class="empty">No move has those words.</p>
      )}
    </SheetFrame>
  );
}

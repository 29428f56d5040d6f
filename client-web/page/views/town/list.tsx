// The cards, as a list.

import { useMemo } from "preact/hooks";
import { Portrait } from "../../picture";
import { useRoom } from "../../room/room";
import { useCards } from "../../seat/hooks";
import { classes, matcher, plain, underHeadings } from "../../text/text";
import { Stamp, Words } from "../../text/words";
import { Titled, useDealt } from "../parts/rows";

const LINES_IN_SIGHT = 2;
const byName = new Intl.Collator().compare;

/** In the hub's order. */
export function useSortedCards() {
  const cards = useCards();
  const inOrder = (one: Wire.Card, other: Wire.Card) =>
    (one.rank ?? 0) - (other.rank ?? 0) || byName(one.name, other.name);
  return useMemo(() => [...cards.values()].sort(inOrder), [cards]);
}

function wordsOn({ name, about, rows = [] }: Wire.Card) {
  return [name, about, ...rows.map(({ text }) => plain(text))].join(" ");
}

function ListedCard({ card, sought }: { card: Wire.Card; sought: string }) {
  const { sheets } = useRoom();
  const { id, name, about, privacy, picture = "", colour, rows = [] } = card;
  const matching = sought ? rows.filter(({ text }) => matcher(sought)(plain(text))) : [];
  const lines = (matching.length > 0 ? matching : rows).slice(0, LINES_IN_SIGHT);
  return (
    <button
      type="button"
      class={classes("listed", privacy && "private")}
      onClick={() => sheets.open({ kind: "card", id })}
    >
      <Portrait picture={picture} colour={colour} />
      <span class="gist">
        <span>
          <b>{name}</b> {privacy && <Stamp word={privacy} />}
          <small>{about}</small>
        </span>
        {lines.map((row) => (
          <span class="excerpt">
            {" "}
            {row.privacy && <Stamp word={row.privacy} />}
            <Words line={row.text} />
          </span>
        ))}
      </span>
    </button>
  );
}

export function CardList({ sought = "" }: { sought?: string }) {
  const all = useSortedCards();
  const found = useMemo(() => {
    const hasTheWords = matcher(sought);
    return sought ? all.filter((card) => hasTheWords(wordsOn(card))) : all;
  }, [all, sought]);
  const { dealt, more } = useDealt(found, 30);
  if (found.length === 0) {
    const bare = "People, places and things get a card here as they come up.";
    return <p class="empty">{sought ? "No card has those words." : bare}</p>;
  }
  return (
    <>
      {underHeadings(dealt, ({ group }) => group).map(({ heading, items }) => (
        <Titled key={heading} heading={heading}>
          <div class="deck">
            {items.map((card) => (
              <ListedCard key={card.id} card={card} sought={sought} />
            ))}
          </div>
        </Titled>
      ))}
      {more}
    </>
  );
}

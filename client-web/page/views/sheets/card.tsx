// A card, picked up, with what can be done about it.

import { useState } from "preact/hooks";
import { Portrait } from "../../picture";
import type { SheetOf } from "../../room/sheets";
import { useCards, usePanel, useSeat, useStatus } from "../../seat/hooks";
import { classes, plain, underHeadings } from "../../text/text";
import { Stamp, Words } from "../../text/words";
import { Choices } from "../parts/choices";
import { Counter, Traits } from "../parts/party";
import { Awaited, Titled } from "../parts/rows";
import { SheetFrame, useClosingWhen } from "./frame";
import { Unfolding } from "./unfolding";

const OFFERS_IN_SIGHT = 3;

function CardRows({ card: { id, rows = [] } }: { card: Wire.Card }) {
  const [unfolded, setUnfolded] = useState<string | undefined>(undefined);
  const drawn = ({ order, number, text, privacy, tally }: Wire.CardRow) => {
    const look = classes("row", privacy && "private");
    const face = (
      <span class="line">
        {privacy && <Stamp word={privacy} />}
        <Words line={text} />
      </span>
    );
    if (!number || tally) {
      return (
        <p key={order} class={look}>
          {face}
          {tally && <Counter tally={tally} />}
        </p>
      );
    }
    return (
      <Unfolding
        key={order}
        panel="line"
        words={`${id}/${number}`}
        {...{ look, unfolded, setUnfolded }}
      >
        {face}
      </Unfolding>
    );
  };
  return underHeadings(rows, ({ section }) => section).map(({ heading, items }) => (
    <Titled heading={heading}>
      <div>{items.map(drawn)}</div>
    </Titled>
  ));
}

/** The likeliest, and the rest behind one button. */
function CardOffers({ id }: { id: string }) {
  const panel = usePanel("card", id);
  const [showsAll, setShowsAll] = useState(false);
  if (!panel) return <Awaited />;
  const { offers = [] } = panel;
  const isCut = !showsAll && offers.length > OFFERS_IN_SIGHT + 1;
  return (
    <Choices offers={isCut ? offers.slice(0, OFFERS_IN_SIGHT) : offers} hasLikeliest>
      {isCut && (
        <button type="button" class="quiet" onClick={() => setShowsAll(true)}>
          Something else
        </button>
      )}
    </Choices>
  );
}

export function CardSheet({ sheet: { id } }: { sheet: SheetOf<"card"> }) {
  const isWatcher = useSeat().table.isWatcher.value;
  const card = useCards().get(id);
  const pc = useStatus().pcs?.find((one) => one.card === id);
  useClosingWhen(!card);
  if (!card) return null;
  const { name, about, privacy, picture = "", colour } = card;
  return (
    <SheetFrame
      title={name}
      emblem={<Portrait picture={picture} colour={colour} dead={pc?.dead} />}
      foot={
        !isWatcher && (
          <div class="card-offers">
            <CardOffers id={id} />
          </div>
        )
      }
    >
      <p class="as-aside">
        {privacy && <Stamp word={privacy} />}
        {about}
      </p>
      {pc?.playable && <Traits pc={pc} />}
      <CardRows card={card} />
    </SheetFrame>
  );
}

/** What a drag does, for a keyboard. */
export function MovingSheet({ sheet: { id } }: { sheet: SheetOf<"moving"> }) {
  const name = useCards().get(id)?.name;
  const panel = usePanel("moving", id);
  const places = panel?.sections?.flatMap(({ rows = [] }) => rows).filter(({ offers }) => offers);
  return (
    <SheetFrame title={`Move ${name}`} look="tall">
      {!panel && <Awaited />}
      {panel && !places?.length && <p class="empty">There is nowhere to go.</p>}
      {places?.map(({ card, text, offers }) => (
        <div key={card} class="way" role="group" aria-label={plain(text)}>
          <p>
            <Words line={text} />
          </p>
          <Choices offers={offers} />
        </div>
      ))}
    </SheetFrame>
  );
}

// The PCs tonight: what each is doing, their traits and their counters.

import { Portrait } from "../../picture";
import { useRoom } from "../../room/room";
import { useCards, useStatus } from "../../seat/hooks";
import { capitalised, classes } from "../../text/text";
import { Words } from "../../text/words";
import "./party.css";

export function Counter({ tally }: { tally: Wire.Tally }) {
  const { acts, table } = useRoom().seat;
  const { name, value = 0, max, more, less } = tally;
  // Three taps mean three, however slow the link is.
  const step = (sign: string, label: string, line = "") => (
    <button
      type="button"
      aria-label={label}
      onClick={() => acts.sendAnew({ play: { line, pointed: true }, label })}
    >
      {sign}
    </button>
  );
  return (
    <span class="counter steady">
      {max !== undefined && <progress max={max} value={Math.max(value, 0)} aria-label={name} />}
      {!table.isWatcher.value && step("−", `One less ${name}`, less)}
      {!table.isWatcher.value && step("+", `One more ${name}`, more)}
    </span>
  );
}

/** It names the roll that it is for, or asks which. */
function Trait({ trait: { name, spent, offers = [] } }: { trait: Wire.TraitStatus }) {
  const room = useRoom();
  if (offers.length === 0) {
    return (
      <span class="trait">
        {spent ? <s>{name}</s> : name} {spent && <small>spent</small>}
      </span>
    );
  }
  const spend = () => {
    if (offers.length === 1) room.offers.take(offers[0]);
    else room.sheets.open({ kind: "offers", title: `Spend ${name} on which roll?`, offers });
  };
  return (
    <button type="button" class="offer" onClick={spend}>
      <b>{name}</b> <small>{offers.length > 1 ? "choose a roll" : offers[0].label}</small>
    </button>
  );
}

/** A PC's traits, and for a seat that plays several, the choice of this one. */
export function Traits({ pc }: { pc: Wire.PcStatus }) {
  const { storage } = useRoom().seat;
  const { gm, pcs = [] } = useStatus();
  const hasChoice = gm || pcs.filter(({ playable }) => playable).length > 1;
  const isChosen = storage.get("pc") === pc.card;
  return (
    <div class="traits">
      {pc.traits?.map((trait) => (
        <Trait key={trait.name} trait={trait} />
      ))}
      {hasChoice && pc.playable && (
        <button
          type="button"
          aria-pressed={isChosen}
          onClick={() => storage.set({ pc: isChosen ? undefined : pc.card })}
        >
          Act as {pc.name}
        </button>
      )}
    </div>
  );
}

function Pc({ pc }: { pc: Wire.PcStatus }) {
  const { sheets } = useRoom();
  const rows = useCards().get(pc.card)?.rows ?? [];
  return (
    <li class={classes("pc raised", pc.awaited && "awaited-pc")}>
      <button type="button" class="pick" onClick={() => sheets.open({ kind: "card", id: pc.card })}>
        <Portrait picture={pc.picture ?? ""} colour={pc.colour} dead={pc.dead} />
        <span>
          <b>{pc.name}</b> <small>{pc.doing ?? pc.state}</small>
        </span>
      </button>
      {pc.mine && pc.doing && <small>{capitalised(pc.state)}</small>}
      <Traits pc={pc} />
      {rows.map(
        ({ text, tally }) =>
          tally && (
            <p class="row">
              <span class="line">
                <Words line={text} />
              </span>
              <Counter tally={tally} />
            </p>
          ),
      )}
    </li>
  );
}

function withoutOffers(pc: Wire.PcStatus): Wire.PcStatus {
  return { ...pc, traits: pc.traits?.map(({ name, spent }) => ({ name, spent })) };
}

/** Beside the moves it offers no trait, since they do. */
export function Party({ isBesideTheMoves }: { isBesideTheMoves?: boolean }) {
  const { pcs } = useStatus();
  if (!pcs) return null;
  return (
    <ul class="party" aria-label="The players' characters">
      {pcs.map((pc) => (
        <Pc key={pc.card} pc={isBesideTheMoves ? withoutOffers(pc) : pc} />
      ))}
    </ul>
  );
}

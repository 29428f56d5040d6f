// The log, with its newest happenings in full ink and its bookkeeping folded away.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { useUpdate } from "../../seat/hooks";
import type { Told } from "../../seat/log";
import { classes } from "../../text/text";
import { Entry } from "./entry";
import { Reading } from "./reading";
import "./story.css";

/** The rest are drawn when they are asked for. */
const DRAWN_AT_FIRST = 20;
const DRAWN_EARLIER = 100;

function isBookkeeping(told: Told | undefined) {
  return Boolean(told?.entry.quiet && told.entry.kind !== "answer");
}

/** Of a run of bookkeeping, all but the last lies in a fold. */
function withFolds(all: Told[]) {
  const parts: { told: Told; folded: Told[] }[] = [];
  for (const told of all) {
    const last = parts.at(-1);
    if (last && isBookkeeping(last.told) && isBookkeeping(told) && !told.isFirstMissed) {
      last.folded.push(last.told);
      last.told = told;
    } else parts.push({ told, folded: [] });
  }
  return parts;
}

/** The newest happening, and those that came with it. An answer comes with what it follows. */
function latelyIn(all: Told[]) {
  const happenings = all.filter(({ entry }) => !entry.quiet);
  const newest = happenings.at(-1);
  const cameWithIt = ({ news, entry }: Told) =>
    news === newest?.news && (news !== undefined || entry.at === newest?.entry.at);
  const lately = happenings.filter(cameWithIt);
  return { newest, lately };
}

function Log({ told: all }: { told: Told[] }) {
  const { newest, lately } = latelyIn(all);
  return withFolds(all).flatMap(({ told, folded }) => [
    (folded[0] ?? told).isFirstMissed && (
      <p key="missed" class="missed label">
        While you were away
      </p>
    ),
    folded.length === 1 && <Entry key={folded[0].key} entry={folded[0].entry} />,
    folded.length > 1 && (
      <details key={`fold ${folded[0].key}`} class="fold">
        <summary>Show {folded.length} more</summary>
        {folded.map(({ key, entry }) => (
          <Entry key={key} entry={entry} />
        ))}
      </details>
    ),
    <Entry
      key={told.key}
      entry={told.entry}
      look={classes(lately.includes(told) && "lately", told === newest && "newest")}
    />,
  ]);
}

/** Which entries are drawn. While somebody reads back, none is taken off the top. */
function useDrawn(reading: Reading) {
  const { log } = useRoom().seat;
  const all = log.told.value;
  /** `null` is the first that there is. */
  const [from, setFrom] = useState<string | null | undefined>(undefined);
  const lastFirst = useRef<string | undefined>(undefined);
  const isFollowing = reading.isFollowing.value;

  const pin = from === undefined && !isFollowing ? lastFirst.current : from;
  const pinnedAt = pin === null ? 0 : all.findIndex(({ key }) => key === pin);
  const start = pinnedAt < 0 ? Math.max(0, all.length - DRAWN_AT_FIRST) : pinnedAt;
  lastFirst.current = all[start]?.key;
  useLayoutEffect(() => reading.restorePlace(), [reading, lastFirst.current]);
  useUpdate("done", () => setFrom(undefined));

  const showEarlier = () => {
    reading.holdPlace();
    setFrom(all[start - DRAWN_EARLIER]?.key ?? null);
    if (start === 0) log.askForOlder();
  };
  const hasEarlier = start > 0 || log.older.value !== undefined;
  return { drawn: all.slice(start), showEarlier: hasEarlier ? showEarlier : undefined };
}

export function Story() {
  const { seat, sheets } = useRoom();
  const story = useRef<HTMLElement>(null);
  const reading = useMemo(() => new Reading(), []);
  const { drawn, showEarlier } = useDrawn(reading);
  useLayoutEffect(() => reading.watch(story.current as HTMLElement), [reading]);
  useUpdate("done", () => reading.follow());

  // A keyboard has these cards in Town, and the rolls among the moves.
  const openWhatIsNamed = ({ target }: MouseEvent) => {
    const id = target instanceof HTMLElement ? target.dataset.card : undefined;
    if (id && seat.table.cards.value.has(id)) sheets.open({ kind: "card", id });
  };
  return (
    <section
      id="story"
      ref={story}
      tabIndex={0}
      aria-label="The story"
      onScroll={(event) => reading.scrolled(event.currentTarget)}
      onClick={openWhatIsNamed}
    >
      {showEarlier && (
        <button type="button" class="quiet more" onClick={showEarlier}>
          Earlier
        </button>
      )}
      <div id="log" role="log" aria-live="off">
        <Log told={drawn} />
      </div>
      {!reading.isFollowing.value && (
        <button type="button" id="newer" onClick={() => reading.follow()}>
          Back to the newest
        </button>
      )}
    </section>
  );
}

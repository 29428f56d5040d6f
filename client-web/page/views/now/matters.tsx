// What waits for this seat. The most pressing stands above the moves that settle it, on every tab.

import { useEffect, useState } from "preact/hooks";
import { matterTitle } from "../../room/reports";
import { useRoom } from "../../room/room";
import { useSeat, useStatus } from "../../seat/hooks";
import { classes, plain } from "../../text/text";
import { Lines, Words } from "../../text/words";
import { Choices } from "../parts/choices";
import { IconButton } from "../parts/icons";
import { besidesTheMoves } from "./moves";

const MOST_SPARE_OFFERS = 3;
/** The hub's panels tell the time that is left in words. */
const PANEL_REFRESH_SECONDS = 20;

function timeLeft(seconds: number) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  if (hours > 0) return `${hours} h ${minutes} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

function Countdown({ until }: { until: number }) {
  const { panels, waiting } = useSeat();
  const [ticks, setTicks] = useState(1);
  useEffect(() => {
    if (ticks % PANEL_REFRESH_SECONDS === 0) panels.outdate();
    const timer = setTimeout(() => setTicks(ticks + 1), 1000);
    return () => clearTimeout(timer);
  }, [panels, ticks]);
  return (
    <b class="countdown" role="timer">
      {timeLeft(waiting.secondsUntil(until))}
    </b>
  );
}

/** Its words, or the least of them if the newest happening, just above, names all that it does. */
function useUntold({ kind, text = [] }: Wire.Pending): Wire.Span[] {
  const { seat, tabs } = useRoom();
  const newest = seat.log.told.value.findLast(({ entry }) => !entry.quiet)?.entry;
  const told = `${newest?.who} ${plain(newest?.text)}`;
  const marked = text.filter(({ role }) => role === "name" || role === "die");
  const isTold = marked.length > 0 && marked.every((span) => told.includes(span.text ?? ""));
  if (!isTold || !tabs.isStoryInSight.value) return text;
  if (kind === "due") return [{ text: "waits for your ruling" }];
  return kind === "roll"
    ? text.slice(
        Math.max(
          0,
          text.findIndex(({ role }) => role === "die"),
        ),
      )
    : text;
}

export function MatterWords({ matter }: { matter: Wire.Pending }) {
  return (
    <>
      {matter.kind !== "twist" && <span class="label">{matterTitle(matter)} </span>}
      {matter.until && <Countdown until={matter.until} />} <Words line={matter.text} />
    </>
  );
}

function Foremost({ matter, others }: { matter: Wire.Pending; others: number }) {
  const { seat, sheets, tabs } = useRoom();
  const status = useStatus();
  const { kind = "", details, offers, may_put_away } = matter;

  const isInSight = tabs.isStoryInSight.value;
  const isBrief = !isInSight;
  const text = useUntold(matter);
  // Any trait is one tap, however many a PC has.
  const spare = kind === "roll" && isInSight && !status.gm ? besidesTheMoves(status, offers) : [];
  const openAll = () => sheets.open({ kind: "matters" });
  return (
    <div class={classes("matter", `of-${kind}`, isBrief && "brief")}>
      <button type="button" class="pick" onClick={openAll}>
        <MatterWords matter={{ ...matter, text }} />
      </button>
      {others > 0 && (
        <button type="button" class="others-waiting" onClick={openAll}>
          {others} more
        </button>
      )}
      {may_put_away && (
        <IconButton icon="close" label="Put away" onClick={() => seat.waiting.putAway(matter)} />
      )}
      {details && !isBrief && (
        <div class="details">
          <Lines lines={details} />
        </div>
      )}
      <Choices
        offers={spare.slice(0, MOST_SPARE_OFFERS).map((offer) => ({ ...offer, note: undefined }))}
      />
    </div>
  );
}

export function Matters() {
  const { seat, tabs } = useRoom();
  const { waits_for, step, pcs = [] } = useStatus();
  // Whoever is waited for has moves or a guide to look at.
  const isAwaited = step || pcs.some(({ mine, awaited }) => mine && awaited);
  const [first, ...rest] = seat.waiting.matters.value;
  return (
    <div id="waiting" role="group" aria-label="Waiting">
      {first && <Foremost key={first.id} matter={first} others={rest.length} />}
      {!first && !isAwaited && waits_for && tabs.isStoryInSight.value && (
        <p class="waits-for">{waits_for}</p>
      )}
    </div>
  );
}

// The top of the television: the clock, and the moon on its way to dawn, past the night's deaths.

import { Portrait } from "../picture";
import { gauge, hasSunRisen, isDawn } from "../picture/hour";
import { useCards, useSeat, useStatus } from "../seat/hooks";
import { capitalised, classes } from "../text/text";
import type { Rewind } from "./events";

const MINUTES_IN_A_DAY = 24 * 60;
/** Deaths that would hide each other are moved apart by this part of the night. */
const DEATHS_APART = 0.045;

function timeAt({ nightfall = 0 }: Wire.Replay, minute: number) {
  const sinceMidnight = (nightfall + Math.floor(minute)) % MINUTES_IN_A_DAY;
  const parts = [Math.floor(sinceMidnight / 60), sinceMidnight % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

function Deaths({ chart }: { chart: Wire.Chart }) {
  const cards = useCards();
  const steps = (chart.lanes ?? []).flatMap(({ steps = [] }) => steps);
  const deaths = steps.filter(({ kind, card }) => kind === "death" && card && cards.has(card));
  deaths.sort((one, other) => (one.starts ?? 0) - (other.starts ?? 0));

  const apart = Math.min(DEATHS_APART, 1 / deaths.length);
  let last = -1;
  const marks = deaths.map(({ card, starts = 0, done }, at) => {
    const latest = 1 - apart * (deaths.length - at);
    last = Math.min(latest, Math.max(starts / (chart.minutes || 1), last + apart));
    const { picture, colour } = cards.get(card ?? "") ?? {};
    return (
      <span class={classes("tv-death", !done && "tv-to-come")} style={{ left: `${100 * last}%` }}>
        <Portrait picture={picture} colour={colour} dead={done} />
      </span>
    );
  });
  return <>{marks}</>;
}

function Clock({ chart, rewind }: { chart?: Wire.Chart; rewind?: Rewind }) {
  const status = useStatus();
  const minutes = chart?.minutes || 1;
  const now = rewind?.minute.value ?? (isDawn(status) ? minutes : (chart?.now ?? 0));
  const part = Math.min(1, now / minutes);
  const night = hasSunRisen(status) ? "Sunrise" : `Night ${gauge(status, "iteration")}`;
  return (
    <>
      <p class="tv-time">{rewind ? timeAt(rewind.replay, now) : gauge(status, "time")}</p>
      <h1>{rewind ? "The night winds back" : night}</h1>
      <div class={classes("tv-course", rewind && "tv-rewinding")} aria-hidden="true">
        <span class="tv-run" style={{ transform: `scaleX(${part})` }} />
        <span class="tv-dawn">
          <Portrait picture="sign-sunrise" />
        </span>
        {chart && !rewind && <Deaths chart={chart} />}
        <span class="tv-orbit" style={{ transform: `translateX(${100 * (part - 1)}%)` }}>
          <span class="tv-moon" />
        </span>
      </div>
    </>
  );
}

/** A table with no night has the oracle's figures instead. */
function Gauges() {
  const { gauges = [] } = useStatus();
  const shown = gauges.filter(({ name = "" }) => ["act", "stage", "surge"].includes(name));
  return (
    <>
      <h1 class="tv-title">{useSeat().table.title.value}</h1>
      {shown.map(({ name, value }) => (
        <p class="tv-gauge">
          {capitalised(name)} <b>{value}</b>
        </p>
      ))}
    </>
  );
}

export function Sky(props: { chart?: Wire.Chart; rewind?: Rewind }) {
  return <div class="tv-sky">{gauge(useStatus(), "time") ? <Clock {...props} /> : <Gauges />}</div>;
}

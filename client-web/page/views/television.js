// What a watcher's page shows unasked: the night that has just ended, and the board during planning.

import { on } from "../seat/link.js";
import { askPanel, wantPanel } from "../seat/panels.js";
import { changed, table } from "../seat/table.js";
import { awaited } from "./awaited.js";
import { boardPage } from "./board.js";
import { byId, make, wideScreen } from "./elements.js";
import { framed } from "./fitting.js";
import { closeRecap } from "./log.js";
import { mapAt, timeAt, toldAt } from "./replay.js";

const MS_FOR_A_MOMENT = 900;
const LONGEST_RUN_MS = 8000;
const ENDING_MS = 3000;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @typedef {{ places: Wire.MapPlace[], replay: Wire.Replay, began: number, runMs: number }} Reel
 * @typedef {{ reel?: Reel, timer?: number }} Rerun
 */

/** @type {Rerun | undefined} */
let rerun;
/** What the clock read when a route last changed. Planning ends as it moves. @type {string | undefined} */
let plannedAt;

function clockReading() {
  return table.status.gauges?.find(({ name }) => name === "time")?.value;
}

/** @param {Rerun | undefined} next */
function setRerun(next) {
  clearTimeout(rerun?.timer);
  rerun = next;
  // The recap covers the log, so it waits its turn.
  byId("room").classList.toggle("replaying", Boolean(rerun));
  changed();
}

async function replayLastNight() {
  const mine = {};
  setRerun(mine);
  const [town, tonight] = await Promise.all([askPanel("map"), askPanel("night")]);
  const last = (tonight?.replay?.iterations ?? 1) - 1;
  const replay = last > 0 ? (await askPanel("night", String(last)))?.replay : undefined;
  if (rerun !== mine) return;
  if (!town?.map || !replay?.figures || !replay.minutes) return setRerun(undefined);
  const runMs = Math.min(LONGEST_RUN_MS, MS_FOR_A_MOMENT * (replay.moments?.length ?? 0));
  setRerun({
    reel: { places: town.map, replay, began: performance.now(), runMs },
    timer: setTimeout(setRerun, runMs + ENDING_MS, undefined),
  });
}

/** Each moment gets as long as any other, so that the empty hours fly. @param {Reel} reel */
function minuteReached({ replay: { moments = [], minutes = 0 }, began, runMs }) {
  const along = ((performance.now() - began) / runMs) * (moments.length - 1);
  const [last, next] = moments.slice(Math.floor(along));
  if (!next || prefersStillness.matches) return minutes;
  const [from, to] = [last.minute ?? 0, next.minute ?? 0];
  return from + (to - from) * (along % 1);
}

/** @param {Reel} reel */
function frame(reel) {
  const [{ places, replay }, now] = [reel, minuteReached(reel)];
  if (now < (replay.minutes ?? 0)) changed();
  return [
    make(
      "div",
      "clock set",
      make("p", "night", `Night ${replay.iteration}, as it was lived`),
      make("p", "reading", timeAt(replay, now)),
    ),
    framed("town", "whole", mapAt(places, replay, now)),
    framed("told", "whole", toldAt(replay, now)),
  ];
}

/** What takes this tab's place for now, if anything. @param {string} tab */
export function televised(tab) {
  if (!table.isWatcher) return undefined;
  if (rerun) {
    return { name: "rerun", title: "Last night", body: rerun.reel ? frame(rerun.reel) : awaited() };
  }
  const panel = plannedAt && tab === "table" && wideScreen.matches && wantPanel("board");
  if (!panel || !panel.board) return undefined;
  return { name: "board", title: "Board", body: boardPage(panel, panel.board) };
}

/** The viewer has chosen what to look at. */
export function stopTelevising() {
  plannedAt = undefined;
  if (rerun) setRerun(undefined);
}

on("news", ({ entries = [] }) => {
  if (!table.isWatcher) return;
  if (plannedAt !== clockReading()) plannedAt = undefined;
  for (const { kind } of entries) {
    if (kind === "loop") {
      plannedAt = undefined;
      replayLastNight();
    } else if (kind === "route") {
      plannedAt = clockReading();
      closeRecap();
    }
  }
  // Play has gone on. The recap's words are in the log.
  if (rerun && entries.length > 0 && !entries.some(({ kind }) => kind === "loop")) {
    if (!entries.some(({ kind }) => kind === "sunrise")) closeRecap();
    setRerun(undefined);
  }
});
// The replay may hold retracted words, and the clock may have moved unseen.
on("welcome", () => {
  if (plannedAt !== clockReading()) plannedAt = undefined;
  if (rerun) setRerun(undefined);
});

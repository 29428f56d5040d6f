// The map's clock, which is dragged through any night.

import { on } from "../seat/link.js";
import { wantPanel } from "../seat/panels.js";
import { changed } from "../seat/table.js";
import { button, keyed, make, withAttributes } from "./elements.js";
import { iconButton } from "./icons.js";
import { townMap } from "./map.js";
import { mapAt, momentAt, timeAt, toldAt } from "./replay.js";
import { plain } from "./words.js";

/** @typedef {{ night: number, minute: number }} Setting */

/** With none, the map shows how things stand. @type {Setting | undefined} */
let chosen;
/** The night on the clock. It stays until the next has come. @type {Wire.Replay | undefined} */
let shown;
/** Tonight grows with the news, which would move the clock under a finger. */
let isHeld = false;

/** @param {Setting | undefined} choice */
function setClock(choice) {
  chosen = choice;
  changed();
}

function wantedNight() {
  const tonight = wantPanel("night")?.replay;
  if (!tonight) return undefined;
  const { iteration = 1, minutes } = tonight;
  // A night that has only just fallen has nothing to drag through.
  const night = Math.min(chosen?.night ?? (minutes ? iteration : iteration - 1), iteration);
  if (night === iteration || night < 1) return tonight;
  return wantPanel("night", String(night), "earlier night")?.replay;
}

/** @param {number} minute */
function moveTo(minute) {
  setClock({ night: shown?.iteration ?? 1, minute });
}

/** Page Up and Page Down go from one happening to the next. @param {KeyboardEvent} event */
function skip(event) {
  if (!shown || !["PageUp", "PageDown"].includes(event.key)) return;
  event.preventDefault();
  const { moments = [], minutes = 0 } = shown;
  const now = Math.min(chosen?.minute ?? minutes, minutes);
  const stops = moments.filter(({ lines }) => lines).map(({ minute = 0 }) => minute);
  if (event.key === "PageUp") moveTo(stops.find((stop) => stop > now) ?? minutes);
  else moveTo(stops.filter((stop) => stop < now).at(-1) ?? 0);
}

/** @param {Wire.Replay} replay @param {number} now */
function slider(replay, now) {
  const { minutes = 0, moments = [], figures = [] } = replay;
  const moment = momentAt(replay, now);
  const told = (moment?.minute ?? 0) === now ? (moment?.lines ?? []).map(plain) : [];
  const input = withAttributes(make("input", ""), {
    type: "range",
    max: minutes,
    value: now,
    "aria-label": "Time of night",
    "aria-valuetext": [timeAt(replay, now), ...told].join(". "),
  });
  input.oninput = () => {
    // A repaint puts the slider back to its attribute.
    input.defaultValue = input.value;
    moveTo(input.valueAsNumber);
  };
  input.onkeydown = skip;
  input.onpointerdown = () => (isHeld = true);
  const notch = (/** @type {Wire.Moment} */ { minute = 0 }) => {
    const mark = make("i", figures.some(({ dies }) => dies === minute) ? "death" : "");
    mark.style.left = `${(100 * minute) / (minutes || 1)}%`;
    return mark;
  };
  const notches = make("div", "notches", moments.filter(({ lines }) => lines).map(notch));
  return make("div", "slider", notches, input);
}

/** @param {Wire.Replay} replay @param {number} now */
function clock(replay, now) {
  const { iteration = 1, iterations = 1 } = replay;
  const turn = (/** @type {"earlier" | "later"} */ way, /** @type {number} */ night) => {
    const isThere = night >= 1 && night <= iterations;
    // The same minute of another night is what there is to compare.
    const press = () => isThere && setClock({ night, minute: chosen?.minute ?? Infinity });
    const label = way === "earlier" ? "Earlier night" : "Later night";
    return withAttributes(iconButton(way, label, press), { "aria-disabled": !isThere });
  };
  const present = button("", "Now", () => setClock(undefined));
  return make(
    "div",
    chosen ? "clock set" : "clock",
    turn("earlier", iteration - 1),
    make("p", "night", `Night ${iteration}`),
    turn("later", iteration + 1),
    make("p", "reading", chosen ? timeAt(replay, now) : "Drag to replay"),
    withAttributes(present, { "aria-pressed": !chosen }),
    slider(replay, now),
  );
}

/** @param {Wire.MapPlace[]} places */
export function mapWithClock(places) {
  if (!isHeld || !shown) shown = wantedNight() ?? shown;
  if (!shown || (!shown.minutes && shown.iterations === 1)) return keyed("town", townMap(places));
  const now = Math.min(chosen?.minute ?? Infinity, shown.minutes ?? 0);
  return [
    keyed("clock", clock(shown, now)),
    keyed("town", chosen ? mapAt(places, shown, now) : townMap(places)),
    chosen && toldAt(shown, now),
  ];
}

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => {
    if (isHeld) changed();
    isHeld = false;
  });
}
// It may hold secrets or retracted words. A curtain and a retraction each bring a welcome.
on("welcome", () => (shown = undefined));

// One minute of a night as it was lived: who was where, and what had just happened.

import { stamped } from "./ahead.js";
import { make, withAttributes } from "./elements.js";
import { townMap } from "./map.js";
import { stamp } from "./words.js";

/** A place lists this many, and counts the rest. */
const MOST_LISTED = 6;
/** A place's name and frame are about as tall as this many people. */
const NAME_LINES = 3.5;
const MINUTES_IN_A_DAY = 24 * 60;

/** @param {Wire.Replay} replay @param {number} minute */
export function timeAt({ nightfall = 0 }, minute) {
  const sinceMidnight = (nightfall + Math.floor(minute)) % MINUTES_IN_A_DAY;
  const parts = [Math.floor(sinceMidnight / 60), sinceMidnight % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** The last that has anything to tell. @param {Wire.Replay} replay @param {number} now */
export function momentAt({ moments = [] }, now) {
  return moments.filter(({ minute = 0, lines }) => lines && minute <= now).at(-1);
}

/**
 * Nothing, until they are first seen. `part` is how much of the road lies behind them.
 * @param {Wire.Figure} figure
 * @param {number} now
 */
function whereabouts({ path = [] }, now) {
  const passed = path.filter(({ minute = 0 }) => minute <= now);
  const [last, next] = [passed.at(-1), path[passed.length]];
  if (!last) return undefined;
  const { minute: left = 0, place: from = "" } = last;
  if (!next || next.place === from) return { from, to: from, part: 0 };
  return { from, to: next.place ?? from, part: (now - left) / ((next.minute ?? 0) - left) };
}

/** Those who are together, by the place or the point of a road. @param {Wire.Replay} replay @param {number} now */
function parties({ figures = [] }, now) {
  /** @type {Map<string, { from: string, to: string, part: number, who: Wire.Figure[] }>} */
  const found = new Map();
  for (const figure of figures) {
    const spot = whereabouts(figure, now);
    if (!spot) continue;
    const key = spot.part ? `${spot.from} ${spot.to} ${spot.part}` : spot.from;
    const party = found.get(key) ?? { ...spot, who: [] };
    party.who.push(figure);
    found.set(key, party);
  }
  return found;
}

/** @type {WeakMap<Wire.Replay, Map<string, number>>} */
const knownRoom = new WeakMap();

/** Each place's largest party, so that the map keeps its shape all night. @param {Wire.Replay} replay */
function roomNeeded(replay) {
  const known = knownRoom.get(replay);
  if (known) return known;
  /** @type {Map<string, number>} */
  const room = new Map();
  for (const { minute = 0 } of replay.moments ?? []) {
    for (const [key, { who }] of parties(replay, minute)) {
      room.set(key, Math.max(room.get(key) ?? 0, who.length));
    }
  }
  knownRoom.set(replay, room);
  return room;
}

/** @param {Wire.Figure[]} who @param {number} now */
function tokens(who, now) {
  const isDead = (/** @type {Wire.Figure} */ { dies }) => (dies ?? Infinity) <= now;
  const token = (/** @type {Wire.Figure} */ figure) =>
    make(
      "span",
      `figure of-${figure.kind} ${isDead(figure) ? "dead" : ""} ${figure.secret ? "private" : ""}`,
      make("span", "", figure.name),
      isDead(figure) && make("span", "unseen", " (dead)"),
      figure.secret && stamp(),
    );
  if (who.length <= MOST_LISTED) return who.map(token);
  // A crowd must not hide a death.
  const rank = (/** @type {Wire.Figure} */ one) => (one.kind === "pc" ? 0 : isDead(one) ? 1 : 2);
  const listed = [...who].sort((one, other) => rank(one) - rank(other)).slice(0, MOST_LISTED - 1);
  return [listed.map(token), make("span", "figure", `and ${who.length - listed.length} more`)];
}

/** @param {Wire.MapPlace[]} places @param {Wire.Replay} replay @param {number} now */
export function mapAt(places, replay, now) {
  const [found, room] = [parties(replay, now), roomNeeded(replay)];
  const lines = (/** @type {Wire.MapPlace} */ { card }) =>
    Math.min(room.get(card) ?? 0, MOST_LISTED);
  const map = townMap(places, {
    at(place) {
      const party = make("span", "party", tokens(found.get(place.card)?.who ?? [], now));
      party.style.setProperty("--room", String(lines(place)));
      return party;
    },
    height: (place) => NAME_LINES + lines(place),
    abroad: (middle) =>
      [...found.values()].map(({ from, to, part, who }) => {
        const [start, end] = [from, to].map((id) => places.find(({ card }) => card === id));
        if (!part || !start || !end) return undefined;
        const bound = make("span", "unseen", ` on the way to ${end.name}`);
        const party = make("p", "party abroad", tokens(who, now), bound);
        [party.style.left, party.style.top] = middle(start).map(
          (left, axis) => `${left + (middle(end)[axis] - left) * part}%`,
        );
        return party;
      }),
  });
  map.classList.add("replayed");
  return map;
}

/** @param {Wire.Replay} replay @param {number} now */
export function toldAt(replay, now) {
  const { time, lines = [] } = momentAt(replay, now) ?? {};
  const told = lines.map((line) => make("p", "", stamped(line)));
  const strip = make(
    "div",
    "told",
    make("b", "", time),
    make("div", "", time ? told : make("p", "as-aside", "Nothing has happened yet.")),
  );
  return withAttributes(strip, { tabindex: 0, role: "group", "aria-label": "What happened" });
}

// Who is where, now or at a minute of a replay, and where each stands on the screen.

import type { Fit, Point } from "./fit";
import { familyOf } from "./portrait";
import { stretchOf, type Ways } from "./ways";

/** At a place, `way` is that place alone. */
export interface Whereabouts {
  who: Wire.Presence;
  way: string[];
  /** How much of the way lies behind them. */
  part: number;
}

export interface Token extends Whereabouts, Point {
  key: string;
  size: number;
  /** Every drawing faces east, and those east of a building turn to it. */
  isTurned?: boolean;
}

/** Round one building. The rest are counted. */
const MOST_DRAWN = 12;
const FULL_ARC = (216 * Math.PI) / 180;

export function asThingsStand({ map = [], walkers = [] }: Wire.Panel): Whereabouts[] {
  const standing = map.flatMap(({ card = "", present = [] }) =>
    present.map((who) => ({ who, way: [card], part: 0 })),
  );
  const walking = walkers.map(({ who = {}, way = [], percent = 0 }) => {
    return { who, way, part: percent / 100 };
  });
  return [...standing, ...walking];
}

export function atMinute({ figures = [] }: Wire.Replay, now: number): Whereabouts[] {
  return figures.flatMap(({ path = [], dies, ...figure }) => {
    const who = { ...figure, dead: (dies ?? Infinity) <= now };
    const passed = path.filter(({ minute = 0 }) => minute <= now).length;
    if (!passed) return [];
    const { minute: left = 0, place: from = "" } = path[passed - 1];
    const { minute: arrives = 0, place: to = from } = path[passed] ?? {};
    if (to === from || now === left) return [{ who, way: [from], part: 0 }];
    return [{ who, way: [from, to], part: (now - left) / (arrives - left) }];
  });
}

const isPc = ({ who }: Whereabouts) => who.kind === "pc";
const isBeast = ({ who }: Whereabouts) => familyOf(who.picture) === "beast";

/** A crowd must not hide a PC, a monster or a death. */
function rank(one: Whereabouts) {
  return [isPc(one), isBeast(one), one.who.dead, one.who.kind !== "thing", true].findIndex(Boolean);
}

/** In buildings. */
function sizeOf(one: Whereabouts) {
  if (isBeast(one)) return 0.95;
  if (isPc(one)) return 0.74;
  return one.who.kind === "thing" ? 0.42 : 0.57;
}

/** A monster has no round frame, and its corners need more. */
function roomFor(one: Whereabouts) {
  return sizeOf(one) * (isBeast(one) ? 1.35 : 1);
}

/** On an arch over the building: PCs up its left, townsfolk up its right, monsters between. */
function gathered(party: Whereabouts[], middle: Point, unit: number) {
  const pcs = party.filter(isPc);
  const beasts = party.filter((one) => isBeast(one) && !isPc(one));
  const others = party.filter((one) => !isPc(one) && !isBeast(one)).reverse();
  const radius = 0.88;
  const wanted = party.reduce((sum, one) => sum + roomFor(one) / radius, 0);
  const squeeze = Math.min(1, FULL_ARC / wanted);
  const shrink = Math.max(0.72, squeeze);

  let angle = -FULL_ARC / 2;
  const stand = (one: Whereabouts) => {
    const width = (squeeze * roomFor(one)) / radius;
    const at = angle + width / 2;
    angle += width;
    const x = middle.x + Math.sin(at) * radius * unit;
    const y = middle.y - Math.cos(at) * radius * unit * 0.84 - unit * 0.03;
    return {
      ...one,
      x,
      y,
      isTurned: at > 0,
      size: sizeOf(one) * (isBeast(one) ? 1 : shrink) * unit,
    };
  };
  const left = pcs.map(stand);
  angle += Math.max(0, FULL_ARC - wanted);
  return [...left, ...[...beasts, ...others].map(stand)];
}

function abroad(party: Whereabouts[], ways: Ways, unit: number) {
  const line = ways.through(party[0].way);
  if (line.length === 0) return [];
  // Clear of the buildings at both ends.
  const [{ x, y }] = stretchOf(line, 0.22 + 0.56 * party[0].part, 1);
  const step = unit * Math.min(0.45, 1.6 / party.length);
  return party.map((one, at) => {
    return { ...one, x: x + (at - (party.length - 1) / 2) * step, y, size: sizeOf(one) * unit };
  });
}

/** Those who are together, by their place or their point of a road. */
export function partiesOf(everybody: Whereabouts[]) {
  const parties = new Map<string, Whereabouts[]>();
  for (const one of everybody) {
    const key = one.way.length > 1 ? `${one.way} ${one.part}` : one.way[0];
    parties.set(key, [...(parties.get(key) ?? []), one]);
  }
  for (const party of parties.values()) party.sort((one, other) => rank(one) - rank(other));
  return parties;
}

export function undrawn(party: Whereabouts[]) {
  return Math.max(0, party.length - MOST_DRAWN);
}

export function tokensOf(parties: Map<string, Whereabouts[]>, fit: Fit, ways: Ways): Token[] {
  const standing = [...parties].flatMap(([key, party]) => {
    const drawn = party.slice(0, MOST_DRAWN);
    const plot = fit.plots.get(key);
    return plot ? gathered(drawn, plot, fit.unit) : abroad(drawn, ways, fit.unit);
  });
  // The GM sees somebody twice: where the table thinks that they are, and where they are.
  const taken = new Set<string>();
  const tokens = standing.map((token) => {
    const id = token.who.card ?? "";
    const key = taken.has(id) ? `${id} again` : id;
    taken.add(id);
    return { ...token, key };
  });
  // An element that keeps its place among the others keeps its animation.
  return tokens.sort((one, other) => one.key.localeCompare(other.key));
}

/** Such as `Anne, Lise (dead)`. */
export function named(party: Whereabouts[]) {
  const name = ({ who }: Whereabouts) => {
    const notes = [who.secret && "secret", who.dead && "dead", who.unseen && "not seen tonight"];
    const note = notes.filter(Boolean).join(", ");
    return note ? `${who.name} (${note})` : who.name;
  };
  return party.map(name).join(", ");
}

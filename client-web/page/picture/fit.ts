// Fits the town to a box: the largest drawings at which no name meets another. A town that is too
// large even for the smallest is made larger than its box.

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** How large things are drawn, in pixels. */
export interface Scale {
  /** The side of a building. */
  unit: number;
  font: number;
  /** A name wraps at so many buildings' width. */
  wrap: number;
  /** Who is there is written under each name. */
  hasCaptions?: boolean;
}

/** A place, and the room that it keeps on each side of its point. */
export interface Plot extends Point {
  place: Wire.MapPlace;
  lines: string[];
  aside: number;
  above: number;
  below: number;
}

export interface Fit extends Size, Scale {
  plots: Map<string, Plot>;
  /** From the hub's units to pixels. */
  at(east: number, south: number): Point;
  /** The side of a square of the map, in pixels, where it is shorter. */
  square: number;
}

export const NAME_FONT = '"IM Fell English", Georgia, serif';
export const LINE_HEIGHT = 1.08;
export const CAPTION_HEIGHT = 32;
const SQUARE = 1000;
/** A word that is wider than this many letter heights is broken. */
const LONGEST_WORD = 8;
/** Only places so many squares apart can meet. */
const REACH = 2;
const EDGE = 6;
/** A map leaves it out. */
const ARTICLE = /^the (?=.)/i;
/** Only a crowd reaches over a roof, and it may stand a little behind the name above. */
const SHARED_HEADROOM = 0.7;

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

function wrapped(name: string, { unit, font, wrap }: Scale) {
  const widthOf = (text: string) => ruler.measureText(text).width;
  const lines = [""];
  const add = (piece: string, joint: string, room: number) => {
    const last = lines[lines.length - 1];
    if (last && widthOf(last + joint + piece) > room) lines.push(piece);
    else lines[lines.length - 1] = last ? last + joint + piece : piece;
  };
  for (const word of name.split(" ")) {
    const pieces = widthOf(word) > LONGEST_WORD * font ? word.match(/\P{M}\p{M}*/gu) : [word];
    const [first = "", ...rest] = pieces ?? [];
    add(first, " ", unit * wrap);
    for (const letter of rest) add(letter, "", LONGEST_WORD * font);
  }
  return { lines, width: Math.max(...lines.map(widthOf)) };
}

function plotOf(place: Wire.MapPlace, scale: Scale): Plot {
  const { unit, font, hasCaptions } = scale;
  const { lines, width } = wrapped((place.name ?? "").replace(ARTICLE, ""), scale);
  const rows = lines.length + (place.secret ? 1 : 0);
  return {
    place,
    lines,
    x: place.east ?? 0,
    y: place.south ?? 0,
    aside: Math.max(width / 2 + font / 4, unit * (hasCaptions ? 1.25 : 1.15)),
    above: unit * 1.05,
    below: unit * 0.55 + rows * font * LINE_HEIGHT + (hasCaptions ? CAPTION_HEIGHT : 2),
  };
}

function most(plots: Plot[], measure: (plot: Plot) => number) {
  return plots.reduce((greatest, plot) => Math.max(greatest, measure(plot)), -Infinity);
}

function nearPairs(plots: Plot[]) {
  const bySquare = new Map(
    plots.map((plot) => [`${plot.place.x ?? 0} ${plot.place.y ?? 0}`, plot]),
  );
  const pairs = [];
  for (const upper of plots) {
    const { x = 0, y = 0 } = upper.place;
    for (let down = 0; down <= REACH; down++) {
      for (let across = down ? -REACH : 1; across <= REACH; across++) {
        const lower = bySquare.get(`${x + across} ${y + down}`);
        if (lower) pairs.push({ upper, lower, isLevel: down === 0 });
      }
    }
  }
  return pairs;
}

/** Pixels to each of the hub's units: enough to fill the box, and more if names would meet. */
function stretchFor(plots: Plot[], box: Size, unit: number): Point {
  const span = (along: "x" | "y") =>
    Math.max(1, most(plots, (plot) => plot[along]) + most(plots, (plot) => -plot[along]));
  const widest = 2 * most(plots, (plot) => plot.aside);
  const tallest = most(plots, (plot) => plot.above) + most(plots, (plot) => plot.below);
  const roomy = (4.2 * unit) / SQUARE;
  let x = Math.min(roomy, (box.width - widest - 2 * EDGE) / span("x"));
  let y = Math.min(roomy, (box.height - tallest - 2 * EDGE) / span("y"));

  x = Math.max(x, widest / (REACH * SQUARE));
  y = Math.max(y, tallest / (REACH * SQUARE));
  const pairs = nearPairs(plots).map(({ upper, lower, isLevel }) => ({
    isLevel,
    across: (upper.aside + lower.aside) / Math.abs(upper.x - lower.x),
    down: (upper.below + lower.above * SHARED_HEADROOM) / Math.max(1, lower.y - upper.y),
  }));
  for (const { isLevel, across } of pairs) if (isLevel) x = Math.max(x, across);
  for (const { across, down } of pairs) if (across > x) y = Math.max(y, down);
  return { x, y };
}

function fitAt(places: Wire.MapPlace[], box: Size, scale: Scale): Fit {
  ruler.font = `${scale.font}px ${NAME_FONT}`;
  const plots = places.map((place) => plotOf(place, scale));
  const stretch = stretchFor(plots, box, scale.unit);

  const left = -most(plots, (plot) => plot.aside - plot.x * stretch.x);
  const right = most(plots, (plot) => plot.x * stretch.x + plot.aside);
  const top = -most(plots, (plot) => plot.above - plot.y * stretch.y);
  const bottom = most(plots, (plot) => plot.y * stretch.y + plot.below);
  const width = Math.max(box.width, Math.floor(right - left + EDGE));
  const height = Math.max(box.height, Math.floor(bottom - top + EDGE));
  const at = (east: number, south: number) => ({
    x: east * stretch.x + (width - left - right) / 2,
    y: south * stretch.y + (height - top - bottom) / 2,
  });

  const placed = plots.map((plot) => ({ ...plot, ...at(plot.x, plot.y) }));
  const square = Math.min(stretch.x, stretch.y) * SQUARE;
  const byCard = new Map(placed.map((plot) => [plot.place.card ?? "", plot]));
  return { ...scale, width, height, at, square, plots: byCard };
}

/** The first of `scales` at which the town fits, or else the last. There is at least one place. */
export function fitted(places: Wire.MapPlace[], box: Size, scales: Scale[]): Fit {
  for (const scale of scales.slice(0, -1)) {
    const fit = fitAt(places, box, scale);
    if (fit.width <= box.width && fit.height <= box.height) return fit;
  }
  return fitAt(places, box, scales[scales.length - 1]);
}

/** For a map that is held or sat at. */
export function scalesInHand(box: Size): Scale[] {
  const scale = (unit: number, wrap: number, hasCaptions = false) => {
    return { unit, wrap, hasCaptions, font: Math.max(14, Math.round(unit * 0.31)) };
  };
  const units = [68, 58, 50, 44].filter((unit) => unit < box.width / 6);
  return [
    ...[...units, 40].map((unit) => scale(unit, 2.8, true)),
    ...[...units, 38].flatMap((unit) => [scale(unit, 2.8), scale(unit, 2)]),
    scale(32, 2.8),
    scale(32, 2),
    scale(27, 3.4),
    scale(38, 2.8),
  ];
}

/** For one across a room. `zoom` is 1 on a screen of 1280 by 720. A town that is too large for any is drawn large again. */
export function scalesOnStage(zoom: number): Scale[] {
  return [96, 86, 78, 70, 62, 56, 50, 70].flatMap((unit) => {
    const font = Math.ceil(Math.max(21, unit * 0.33) * zoom);
    return [3.2, 2.2].map((wrap) => ({ unit: unit * zoom, font, wrap }));
  });
}

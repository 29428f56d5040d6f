// Ways along the roads as they are drawn, in pixels.

import type { Fit, Point } from "./fit";

/** Pairs of the hub's numbers, on the screen. */
export function pointsOf(fit: Fit, numbers: number[] = []) {
  const points = [];
  for (let at = 0; at + 1 < numbers.length; at += 2) {
    points.push(fit.at(numbers[at], numbers[at + 1]));
  }
  return points;
}

export function pathOf(points: Point[]) {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/** How far along the line each of its points is. */
export function distancesAlong(line: Point[]) {
  const distances = [0];
  for (let at = 1; at < line.length; at++) {
    const step = Math.hypot(line[at].x - line[at - 1].x, line[at].y - line[at - 1].y);
    distances.push(distances[at - 1] + step);
  }
  return distances;
}

/** The stretch of a line between two parts of its length. */
export function stretchOf(line: Point[], from: number, to: number) {
  const distances = distancesAlong(line);
  const length = distances[distances.length - 1];
  const pointAt = (part: number) => {
    const next = distances.findIndex((distance) => distance > part * length);
    if (next < 1) return line[line.length - 1];
    const rest = (part * length - distances[next - 1]) / (distances[next] - distances[next - 1]);
    const { x, y } = line[next - 1];
    return { x: x + (line[next].x - x) * rest, y: y + (line[next].y - y) * rest };
  };
  const inside = line.filter(
    (_, at) => distances[at] > from * length && distances[at] < to * length,
  );
  return [pointAt(from), ...inside, pointAt(to)];
}

export class Ways {
  private readonly onward = new Map<string, Map<string, Point[]>>();

  constructor(
    private readonly fit: Fit,
    roads: Wire.MapRoad[] = [],
  ) {
    for (const { from = "", to = "", points } of roads) {
      const line = pointsOf(fit, points);
      this.add(from, to, line);
      this.add(to, from, [...line].reverse());
    }
  }

  private add(from: string, to: string, line: Point[]) {
    this.onward.set(from, (this.onward.get(from) ?? new Map()).set(to, line));
  }

  /** By the fewest roads, or else across the fields. */
  private between(from: string, to: string): Point[] {
    const reached = new Map<string, Point[]>([[from, []]]);
    for (const [place, line] of reached) {
      if (place === to) return line;
      for (const [next, road] of this.onward.get(place) ?? []) {
        if (!reached.has(next)) reached.set(next, [...line, ...road]);
      }
    }
    return [from, to].flatMap((place) => this.fit.plots.get(place) ?? []);
  }

  /** The line that calls at each of these places. */
  through(places: string[]) {
    return places.slice(1).flatMap((place, at) => this.between(places[at], place));
  }
}

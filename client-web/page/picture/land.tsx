// What lies between the places: water, woods, cottages and roads. It never moves.

import { useId } from "preact/hooks";
import { classes } from "../text/text";
import { BOX } from "./art";
import type { Fit, Point } from "./fit";
import { Strokes } from "./portrait";
import { pathOf, pointsOf, stretchOf } from "./ways";

function Scattered({ scatter, fit }: { scatter: Wire.Scatter; fit: Fit }) {
  const id = useId();
  const isBuilt = scatter.picture === "cottage" || scatter.picture === "gable";
  const size = Math.min(fit.square * 0.27, fit.unit * 0.72) * (isBuilt ? 0.8 : 1);
  const isInSight = ({ x, y }: Point) =>
    x > -size && y > -size && x < fit.width + size && y < fit.height + size;
  // A lit window behind a name would read as part of it.
  const isBehindAName = (point: Point) =>
    [...fit.plots.values()].some(({ x, y, aside, below }) => {
      return (
        Math.abs(point.x - x) < aside + size / 2 && point.y > y && point.y < y + below + size / 2
      );
    });
  const points = pointsOf(fit, scatter.points).filter(
    (point) => isInSight(point) && !(isBuilt && isBehindAName(point)),
  );
  return (
    <g class={isBuilt ? "pic-built" : scatter.dark ? "pic-shaded" : "pic-moonlit"}>
      <defs>
        <g id={id} transform={`translate(${-size / 2} ${-size * 0.65}) scale(${size / BOX})`}>
          <Strokes picture={scatter.picture} />
        </g>
      </defs>
      {points.map(({ x, y }) => (
        <use href={`#${id}`} x={Math.round(x)} y={Math.round(y)} />
      ))}
    </g>
  );
}

export function Land({ land, fit }: { land: Wire.Land; fit: Fit }) {
  const { waters = [], scatters = [], roads = [] } = land;
  const courses = roads.map(({ points, track, secret }) => ({
    path: pathOf(stretchOf(pointsOf(fit, points), 0.1, 0.9)),
    kind: classes(track && "pic-track", secret && "pic-hidden-road"),
  }));
  return (
    <svg class="pic-land" width={fit.width} height={fit.height} aria-hidden="true">
      {["pic-bank", "pic-water"].map((layer) =>
        waters.map((shore) => <path class={layer} d={`${pathOf(pointsOf(fit, shore))}Z`} />),
      )}
      {["pic-road", "pic-ruts"].map((layer) =>
        courses.map(({ path, kind }) => <path class={`${layer} ${kind}`} d={path} />),
      )}
      {scatters.map((scatter) => (
        <Scattered scatter={scatter} fit={fit} />
      ))}
    </svg>
  );
}

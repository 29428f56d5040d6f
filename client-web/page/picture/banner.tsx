// A scene, in silhouette against the night. It fills its parent, and is dark in both themes.

import { useStatus } from "../seat/hooks";
import { classes } from "../text/text";
import { BOX } from "./art";
import { isDawn } from "./hour";
import { familyOf, onItsFeet, Strokes } from "./portrait";
import "./picture.css";

const HEIGHT = 160;
const WIDTH = 2400;
const TREES = ["pine", "fir", "pine", "sapling", "fir", "beech", "fir"];
const MOST_BEASTS = 2;

/** From 0 to 1, and the same for the same number. */
function scattered(number: number) {
  return (Math.abs(Math.sin(number * 12.9898)) * 43758.5) % 1;
}

function Standing({ picture, at, size }: { picture?: string; at: number; size: number }) {
  return (
    <g transform={`translate(${at - size / 2} ${HEIGHT - 3 - size}) scale(${size / BOX})`}>
      <Strokes picture={picture} />
    </g>
  );
}

/** Trees on both sides, from a clearing to the edges. */
function Wood({ seed, clearing, height }: { seed: number; clearing: number; height: number }) {
  const trees = [];
  for (let at = clearing, count = seed; at < WIDTH / 2; at += 21 + at / 45) {
    for (const side of [-1, 1]) {
      const size = height * (0.65 + 0.6 * scattered(++count));
      const picture = TREES[count % TREES.length];
      trees.push(<Standing picture={picture} at={side * (at + size / 6)} size={size} />);
    }
  }
  return <>{trees}</>;
}

const STARS = Array.from({ length: 130 }, (_, star) => {
  const across = Math.round((scattered(star + 0.3) - 0.5) * WIDTH);
  return `M${across} ${Math.round(scattered(star + 0.7) * 95)}h0`;
}).join("");

export function SceneBanner({ scene }: { scene?: Wire.Scene | null }) {
  const { picture, place = "", here = [], danger } = scene ?? {};
  const beasts = here.filter((one) => familyOf(one.picture) === "beast" && !one.dead);
  const shown = beasts.slice(0, MOST_BEASTS).map(({ picture }) => onItsFeet(picture));
  const isLight = isDawn(useStatus());
  const seed = 17 * (parseInt(place ?? "") || 0);
  const building = familyOf(picture) === "place" ? picture : "place-crossroads";
  return (
    <div
      class={classes("pic-banner", isLight && "pic-at-dawn", danger && "pic-in-danger")}
      aria-hidden="true"
    >
      <svg viewBox={`${-WIDTH / 2} 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="xMidYMax slice">
        <path class="pic-stars" d={STARS} />
        <circle class="pic-halo" cx="142" cy="38" r="29" />
        <circle class="pic-moon" cx="142" cy="38" r="19" />
        <g class="pic-far">
          <Wood seed={seed + 5} clearing={95} height={78} />
        </g>
        <Wood seed={seed} clearing={shown.length ? 150 : 108} height={56} />
        <Standing picture={building} at={shown.length ? -46 : 0} size={106} />
        {shown.map((beast, at) => (
          <Standing picture={beast} at={at ? -132 : 62} size={at ? 58 : 92} />
        ))}
        <rect x={-WIDTH / 2} y={HEIGHT - 8} width={WIDTH} height="9" />
      </svg>
    </div>
  );
}

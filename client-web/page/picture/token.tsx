// Somebody on the map, who walks the roads to wherever they are put.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { classes } from "../text/text";
import { named, type Token } from "./crowd";
import type { Point } from "./fit";
import { onItsFeet, Portrait } from "./portrait";
import { distancesAlong, stretchOf, type Ways } from "./ways";

const STEP_MS = 300;
const MS_FOR_A_BUILDING = 330;
const LONGEST_WALK_MS = 3200;
/** A map opens as it was last seen, and what has happened since is no walk to watch. */
const CATCHING_UP_MS = 700;

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** On whole pixels, which keeps a drawing sharp. */
const translated = ({ x, y }: Point) => `translate(${Math.round(x)}px, ${Math.round(y)}px)`;

/** The road from where somebody was to where they are, less its two ends. */
function roadBetween(was: Token, is: Token, ways: Ways) {
  const passed = (token: Token) => (token.way.length > 1 ? 0.22 + 0.56 * token.part : 0.12);
  const last = (token: Token) => token.way[token.way.length - 1];
  const isOneWalk = was.way.length > 1 && last(was) === last(is);
  const line = ways.through(isOneWalk ? was.way : [last(was), ...is.way]);
  const from = isOneWalk ? passed(was) : 0.12;
  const to = is.way.length > 1 ? passed(is) : 0.88;
  return line.length > 1 && from < to ? stretchOf(line, from, to) : [];
}

/** The browser moves it by itself, so a slow processor drops no frames. */
function walk(element: HTMLElement, line: Point[], size: number) {
  const distances = distancesAlong(line);
  const length = distances[distances.length - 1];
  if (!length) return;
  const frames = line.map((point, at) => {
    return { transform: translated(point), offset: distances[at] / length };
  });
  const duration = Math.min(LONGEST_WALK_MS, STEP_MS + (MS_FOR_A_BUILDING * length) / size);
  element.animate(frames, { duration, easing: "ease-in-out" });
}

interface Props {
  token: Token;
  ways: Ways;
  /** A replay moves it, minute by minute. */
  isReplayed: boolean;
  onPick?: (card: string) => void;
}

export function Figure({ token, ways, isReplayed, onPick }: Props) {
  const { who, x, y, size } = token;
  const element = useRef<HTMLSpanElement>(null);
  const [shownAt] = useState(() => performance.now());
  const last = useRef<{ token: Token; isReplayed: boolean }>(undefined);
  useLayoutEffect(() => {
    const was = last.current;
    last.current = { token, isReplayed };
    if (!was || was.isReplayed || isReplayed || !element.current || prefersStillness()) return;
    if (was.token.x === x && was.token.y === y) return;
    if (performance.now() - shownAt < CATCHING_UP_MS) return;
    walk(element.current, [was.token, ...roadBetween(was.token, token, ways), token], size);
  });

  const isLit = who.kind === "pc" && !who.dead && token.way.length > 1;
  return (
    <span
      ref={element}
      class={classes(
        `pic-token pic-of-${who.kind}`,
        token.isTurned && !who.dead && "pic-turned",
        who.secret && "pic-secret",
        who.unseen && "pic-unseen",
        isLit && "pic-lit",
      )}
      style={{ transform: translated(token), fontSize: `${2 * Math.round(size / 2)}px` }}
      title={named([token])}
      data-mover={who.card}
      onClick={() => onPick?.(who.card ?? "")}
    >
      <Portrait picture={onItsFeet(who.picture)} colour={who.colour} dead={who.dead} />
    </span>
  );
}

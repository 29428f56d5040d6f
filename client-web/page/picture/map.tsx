// The town's map, in whatever box it is given. In the hand it scrolls if it must. On a television
// it is shown round the action.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { classes } from "../text/text";
import { haveFontsCome } from "./art";
import {
  asThingsStand,
  atMinute,
  named,
  partiesOf,
  type Token,
  tokensOf,
  type Whereabouts,
} from "./crowd";
import {
  type Fit,
  fitted,
  type Plot,
  type Point,
  scalesInHand,
  scalesOnStage,
  type Size,
} from "./fit";
import { Land } from "./land";
import { Place } from "./place";
import { pcColour } from "./portrait";
import { Figure } from "./token";
import { pathOf, Ways } from "./ways";
import "./map.css";

/** The places that a PC means to walk to. */
export interface Trail {
  colour?: number | null;
  places: string[];
}

interface Props {
  panel: Wire.Panel;
  onPick?: (card: string) => void;
  /** With these, it shows who was where at that minute. */
  replay?: Wire.Replay | null;
  minute?: number;
  /** The id of the place to keep in sight. Otherwise it is where there is danger, or a PC. */
  focus?: string | null;
  trails?: Trail[];
  /** It is on a television, which is so many times 1280 by 720. */
  zoom?: number;
}

/** An element's size, once it has one. */
export function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>();
  useLayoutEffect(() => {
    const measured = element.current as HTMLElement;
    const measure = () => {
      const { offsetWidth: width, offsetHeight: height } = measured;
      setSize((was) => (was?.width === width && was.height === height ? was : { width, height }));
    };
    const observer = new ResizeObserver(measure);
    observer.observe(measured);
    measure();
    return () => observer.disconnect();
  }, []);
  return { element, size: size?.width && size.height ? size : undefined };
}

/** Each act brings a new panel, and few of them change the town. */
function useTown({ map = [], land }: Wire.Panel, box: Size, zoom?: number) {
  const shape = useMemo(() => {
    const places = map.map((place) => ({ ...place, here: [], present: [], danger: false }));
    return JSON.stringify([places, land]);
  }, [map, land]);
  return useMemo(() => {
    const fit = fitted(map, box, zoom ? scalesOnStage(zoom) : scalesInHand(box));
    return { fit, ways: new Ways(fit, land?.roads), land: land && <Land land={land} fit={fit} /> };
  }, [shape, box, zoom, haveFontsCome.value]);
}

/** The top left corner of what the box shows. */
function cornerAround(middle: Point, fit: Fit, box: Size): Point {
  const within = (wanted: number, most: number) => Math.round(Math.max(0, Math.min(wanted, most)));
  return {
    x: within(middle.x - box.width / 2, fit.width - box.width),
    y: within(middle.y - box.height / 2, fit.height - box.height),
  };
}

function isWholeIn(box: Size, corner: Point, { x, y, aside, below }: Plot) {
  const isAcross = x - aside >= corner.x && x + aside <= corner.x + box.width;
  return isAcross && y >= corner.y && y + below <= corner.y + box.height;
}

function Trails({ trails, fit, ways }: { trails: Trail[]; fit: Fit; ways: Ways }) {
  return (
    <svg class="pic-land" width={fit.width} height={fit.height} aria-hidden="true">
      {trails.map(({ colour, places }, at) => {
        const line = ways.through(places);
        const aside = (at - (trails.length - 1) / 2) * fit.unit * 0.07;
        const style = { stroke: pcColour(colour), translate: `${aside}px ${aside}px` };
        return line.length > 1 && <path class="pic-trail" style={style} d={pathOf(line)} />;
      })}
    </svg>
  );
}

/** For a screen reader. Those at a place are in its label. */
function Abroad({ parties, fit }: { parties: Whereabouts[][]; fit: Fit }) {
  const walking = parties.filter(([{ way }]) => way.length > 1);
  const bound = ([{ way }]: Whereabouts[]) => fit.plots.get(way[way.length - 1])?.place.name;
  const told = walking.map((party) => `${named(party)}: on the way to ${bound(party)}.`);
  return <p class="pic-spoken">{told.join(" ")}</p>;
}

function middleOf({ focus, panel, replay }: Props, fit: Fit, tokens: Token[]): Point {
  const inDanger = panel.map?.find(({ danger }) => danger)?.card;
  const pc = replay ? undefined : tokens.find(({ who }) => who.kind === "pc");
  return fit.plots.get(focus ?? inDanger ?? "") ?? pc ?? { x: fit.width / 2, y: fit.height / 2 };
}

function Town(props: Props & { box: Size }) {
  const { panel, onPick, replay, minute = 0, focus, trails, zoom, box } = props;
  const { fit, ways, land } = useTown(panel, box, zoom);
  const parties = partiesOf(replay ? atMinute(replay, minute) : asThingsStand(panel));
  const tokens = tokensOf(parties, fit, ways);
  const inDanger = (replay ? [] : (panel.map ?? [])).filter(({ danger }) => danger);

  const corner = cornerAround(middleOf(props, fit, tokens), fit, box);
  const view = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!zoom) view.current?.scrollTo(corner.x, corner.y);
  }, [fit.width, fit.height, focus]);

  const isWhole = fit.width <= box.width && fit.height <= box.height;
  const style = {
    width: `${fit.width}px`,
    height: `${fit.height}px`,
    fontSize: `${fit.font}px`,
    "--unit": `${fit.unit}px`,
    transform: zoom && `translate(${-corner.x}px, ${-corner.y}px)`,
  };
  return (
    <div ref={view} class={classes("pic-view", !zoom && !isWhole && "pic-scrolls")}>
      <div class={classes("pic-town", replay ? "pic-replayed" : undefined)} style={style}>
        {land}
        {trails && <Trails trails={trails} fit={fit} ways={ways} />}
        {[...fit.plots].map(([card, plot]) => (
          <Place
            key={card}
            plot={plot}
            party={parties.get(card) ?? []}
            isInDanger={inDanger.some((place) => place.card === card)}
            hasCaption={fit.hasCaptions}
            isOutOfSight={Boolean(zoom) && !isWholeIn(box, corner, plot)}
            onPick={onPick}
          />
        ))}
        <div aria-hidden="true">
          {tokens.map((token) => (
            <Figure
              key={token.key}
              token={token}
              ways={ways}
              isReplayed={!!replay}
              onPick={onPick}
            />
          ))}
        </div>
        <Abroad parties={[...parties.values()]} fit={fit} />
      </div>
    </div>
  );
}

export function TownMap(props: Props) {
  const { element, size } = useSize();
  const { map = [] } = props.panel;
  const hasUnseen = map.some(({ present = [] }) => present.some(({ unseen }) => unseen));
  return (
    <div class="pic-map" role="group" aria-label="Map of the town">
      <div ref={element} class="pic-box">
        {size && map.length > 0 && <Town {...props} box={size} />}
      </div>
      {hasUnseen && (!props.replay || Boolean(props.zoom)) && (
        <p class="pic-key">A faded face lives there, but is not seen yet.</p>
      )}
    </div>
  );
}

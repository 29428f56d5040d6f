// A night as it was lived, on the map, with a clock to drag through it.

import { useEffect, useState } from "preact/hooks";
import { TownMap } from "../../picture";
import { useRoom } from "../../room/room";
import { usePanel, useUpdate } from "../../seat/hooks";
import { classes, plain } from "../../text/text";
import { Lines } from "../../text/words";
import { IconButton } from "../parts/icons";
import { timeAt } from "../parts/time";

const FRAME_MS = 40;
/** It rests at each happening, for long enough to be read. */
const REST_MS = 1400;

function happenings({ moments = [] }: Wire.Replay) {
  return moments.filter(({ lines }) => lines).map((one) => ({ ...one, minute: one.minute ?? 0 }));
}

/** The minute of the happening after this minute, or else the end. */
function nextStop(replay: Wire.Replay, now: number) {
  return happenings(replay).find(({ minute }) => minute > now)?.minute ?? replay.minutes ?? 0;
}

interface SliderProps {
  replay: Wire.Replay;
  now: number;
  moveTo: (minute: number) => void;
  hold: (isHeld: boolean) => void;
}

function Slider({ replay, now, moveTo, hold }: SliderProps) {
  const { minutes = 1, nightfall = 0, figures = [] } = replay;
  const stops = happenings(replay);
  const told = stops.find(({ minute }) => minute === now)?.lines?.map(plain) ?? [];
  // Page Up and Page Down go from one happening to the next.
  const skip = (event: KeyboardEvent) => {
    if (event.key === "PageUp") moveTo(nextStop(replay, now));
    else if (event.key === "PageDown")
      moveTo(stops.findLast(({ minute }) => minute < now)?.minute ?? 0);
    else return;
    event.preventDefault();
  };
  return (
    <div class="slider">
      {stops.map(({ minute }) => (
        <i
          class={classes(figures.some(({ dies }) => dies === minute) && "death")}
          style={{ "--at": minute / minutes }}
        />
      ))}
      <input
        type="range"
        max={minutes}
        value={now}
        aria-label="Time of night"
        aria-valuetext={[timeAt(nightfall, now), ...told].join(". ")}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
        onKeyDown={skip}
        onPointerDown={() => hold(true)}
        onPointerUp={() => hold(false)}
        onPointerCancel={() => hold(false)}
      />
    </div>
  );
}

/** With reduced motion it goes straight from one happening to the next. */
function usePlaying(replay: Wire.Replay, now: number, moveTo: (minute: number) => void) {
  const [wantsToPlay, setPlaying] = useState(false);
  const isPlaying = wantsToPlay && now < (replay.minutes ?? 0);
  useEffect(() => {
    if (!isPlaying) return setPlaying(false);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const isAtHappening = happenings(replay).some(({ minute }) => minute === now);
    const step = () => moveTo(isStill ? nextStop(replay, now) : now + 1);
    const timer = setTimeout(step, isStill || isAtHappening ? REST_MS : FRAME_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, now]);
  return { isPlaying, setPlaying };
}

export function Replay({ replay: latest }: { replay: Wire.Replay }) {
  const { sheets } = useRoom();
  const town = usePanel("map");
  const [minute, moveTo] = useState(0);
  /** Tonight grows with the news, which would move the clock under a finger. */
  const [held, setHeld] = useState<Wire.Replay | undefined>(undefined);
  useUpdate("welcome", () => setHeld(undefined));
  const replay = held ?? latest;
  const now = Math.min(minute, replay.minutes ?? 0);
  const { isPlaying, setPlaying } = usePlaying(replay, now, moveTo);
  const moment = happenings(replay).findLast((one) => one.minute <= now);
  const toggle = () => {
    if (now === replay.minutes) moveTo(0);
    setPlaying(!isPlaying);
  };
  return (
    <div class="replay">
      <div class="replay-clock steady">
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          onClick={toggle}
        />
        <b>{timeAt(replay.nightfall ?? 0, now)}</b>
        <Slider
          replay={replay}
          now={now}
          moveTo={moveTo}
          hold={(isHeld) => setHeld(isHeld ? latest : undefined)}
        />
      </div>
      <div class="land">
        {town?.map && (
          <TownMap
            panel={town}
            replay={replay}
            minute={now}
            onPick={(id: string) => sheets.open({ kind: "card", id })}
          />
        )}
      </div>
      <div class="told" tabIndex={0} role="group" aria-label="What happened">
        <b>{moment?.time}</b>
        <div>{moment ? <Lines lines={moment.lines} /> : "Nothing has happened yet."}</div>
      </div>
    </div>
  );
}

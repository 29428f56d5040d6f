// The television: the town as a stage, for a screen that nobody stands at.

import { useEffect } from "preact/hooks";
import { loadArt } from "../picture";
import { gauge, hasSunRisen } from "../picture/hour";
import { useSize } from "../picture/map";
import { usePanel, useStatus } from "../seat/hooks";
import { classes } from "../text/text";
import { Awake } from "./awake";
import { Company } from "./company";
import { useRewind, useUnmasking } from "./events";
import { useIsPlanning, useStory } from "./reading";
import { Sky } from "./sky";
import { SoundSwitch } from "./sound-switch";
import { Stage } from "./stage";
import { Telling } from "./telling";
import "./television.css";
import "./telling.css";
import "./events.css";
import "./motion.css";

/** The screen that all its sizes are given for. */
const DESIGNED = { width: 1280, height: 720 };

function Night({ zoom, onBrowse }: { zoom: number; onBrowse?: () => void }) {
  const status = useStatus();
  const story = useStory();
  const isPlanning = useIsPlanning();
  const town = usePanel("map");
  const chart = usePanel("night", isPlanning ? "plan" : "", "television")?.chart ?? undefined;
  const plan = isPlanning ? chart : undefined;
  const rewind = useRewind();
  const unmasked = useUnmasking(town);
  const isDay = hasSunRisen(status);
  return (
    <div class={classes("tv-frame", isDay && "tv-day", !gauge(status, "time") && "tv-timeless")}>
      <Sky chart={chart} rewind={rewind} />
      <Stage town={town} plan={plan} rewind={rewind} unmasked={unmasked} zoom={zoom} />
      <Telling story={story} plan={plan} />
      <Company>
        <SoundSwitch isRewinding={Boolean(rewind)} isUnmasking={unmasked.length > 0} />
        {onBrowse && (
          <button type="button" onClick={onBrowse}>
            Browse
          </button>
        )}
      </Company>
    </div>
  );
}

/** `onBrowse` is for somebody who wants to look through the cards and tabs instead. */
export function Television({ onBrowse }: { onBrowse?: () => void }) {
  const { element, size = DESIGNED } = useSize();
  const zoom = Math.min(size.width / DESIGNED.width, size.height / DESIGNED.height);
  useEffect(() => void loadArt(), []);
  return (
    <main ref={element} class="tv" style={{ fontSize: `${20 * zoom}px` }}>
      <Night zoom={zoom} onBrowse={onBrowse} />
      <Awake />
    </main>
  );
}

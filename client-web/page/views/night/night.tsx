// Night: one whole night, from dusk to dawn. Earlier nights are a step back, and the plan is the next.

import { useState } from "preact/hooks";
import { usePanel, useSeat, useUpdate } from "../../seat/hooks";
import { Words } from "../../text/words";
import { Choices } from "../parts/choices";
import { IconButton } from "../parts/icons";
import { Awaited, PanelSections, sectionOf } from "../parts/rows";
import { Sides } from "../parts/sides";
import { Locks } from "./locks";
import { Replay } from "./replay";
import { Steps } from "./steps";
import { Strip } from "./strip";
import "./night.css";

type Side = "hours" | "replay" | "locks";

function NightPicker({
  nights,
  pick,
}: {
  nights: Wire.NightChoice[];
  pick: (words: string) => void;
}) {
  const at = nights.findIndex(({ shown }) => shown);
  const turn = (icon: string, label: string, night: Wire.NightChoice | undefined) => (
    <IconButton
      icon={icon}
      label={label}
      aria-disabled={!night}
      onClick={() => night && pick(night.words ?? "")}
    />
  );
  return (
    <div class="night-picker steady">
      {turn("earlier", "Earlier night", nights[at - 1])}
      <select
        aria-label="Which night"
        value={at}
        onChange={(event) => pick(nights[event.currentTarget.selectedIndex].words ?? "")}
      >
        {nights.map(({ title, note }, index) => (
          <option value={index}>{[title, note].filter(Boolean).join(": ")}</option>
        ))}
      </select>
      {turn("later", "Later night", nights[at + 1])}
    </div>
  );
}

function Hours({ panel, chart, words }: { panel: Wire.Panel; chart: Wire.Chart; words: string }) {
  return (
    <div class="hours">
      <div class="whole-night">
        <p class="verdict" role="status">
          <Words line={chart.verdict} />
        </p>
        <Strip chart={chart} night={words} />
        <Choices offers={panel.offers?.slice(0, 1)} />
      </div>
      <Steps chart={chart} />
      <div class="leaves">
        <PanelSections sections={panel.sections?.filter(({ name }) => name !== "locks")} />
        <Choices offers={panel.offers?.slice(1)} />
      </div>
    </div>
  );
}

export function Night() {
  const { panels } = useSeat();
  const [words, setWords] = useState("");
  const [wanted, setSide] = useState<Side>("hours");
  // The night that was in sight stays until the next has come.
  const panel = usePanel("night", words) ?? panels.held("night")?.panel;
  useUpdate("news", ({ entries }) => entries?.some(({ kind }) => kind === "loop") && setWords(""));
  if (!panel) return <Awaited />;

  const { chart, replay } = panel;
  if (!chart)
    return (
      <div class="leaves">
        <PanelSections sections={panel.sections} />
      </div>
    );
  const locks = sectionOf(panel, "locks");
  const sides: Record<Side, string | false> = {
    hours: "Hour by hour",
    replay: Boolean(replay?.minutes) && "Replay",
    locks: Boolean(locks) && "Locks",
  };
  const side = sides[wanted] ? wanted : "hours";
  return (
    <div class={`night showing-${side}`}>
      <div class="night-head">
        <NightPicker nights={chart.nights ?? []} pick={setWords} />
        <Sides sides={sides} shown={side} show={setSide} />
      </div>
      {side === "hours" && <Hours panel={panel} chart={chart} words={words} />}
      {side === "replay" && replay && <Replay replay={replay} />}
      {side === "locks" && locks && <Locks section={locks} />}
    </div>
  );
}

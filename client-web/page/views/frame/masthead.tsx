// What stays in sight: the clock, the seat and the tabs.

import { Portrait } from "../../picture/portrait";
import { useRoom } from "../../room/room";
import { NOW } from "../../room/tabs";
import { useSeat, useStatus } from "../../seat/hooks";
import { capitalised } from "../../text/text";
import { Icon, IconButton } from "../parts/icons";
import { useHasLasted } from "../parts/time";

const SLOW_MS = 2000;
/** These have a place of their own. */
const PLACED = ["time", "iteration", "night", "scene"];
const MEANINGS: Record<string, string> = {
  stage: "How far on the story is. The oracle's answers get plainer as it goes.",
  surge: "It grows with each plain yes or no, and makes the oracle's next answer a stronger one.",
  turn: "Whose move it is.",
  act: "The part of the story that is being played.",
};

/** The figures that a table has beside its clock. A tap says what they mean. */
function Gauges({ gauges }: { gauges: Wire.Gauge[] }) {
  const { sheets } = useRoom();
  const lines = gauges.map(({ name = "", value }): Wire.Span[] => [
    { text: `${capitalised(name)}: ${value}. `, role: "name" },
    { text: MEANINGS[name] },
  ]);
  const explain = () => sheets.open({ kind: "offers", title: "How things stand", lines });
  return (
    <button type="button" class="quiet gauges" onClick={explain}>
      {gauges.map(({ name, value }) => `${name} ${value}`).join(" · ")}
    </button>
  );
}

/** Says at once that a move is on its way, so that a slow link is never taken for a missed tap. */
function Pending() {
  const { offers, seat } = useRoom();
  const sent = seat.acts.unanswered;
  const isBusy = sent.length > 0 || offers.asking.value > 0;
  const isSlow = useHasLasted(isBusy, SLOW_MS) && seat.table.isLive.value;
  const label = !seat.storage.isConcealed && capitalised(sent[0]?.label);
  const what = sent.length > 1 ? `${sent.length} moves` : label || "Your move";
  return (
    // A quick answer says enough to a screen reader by itself.
    <div id="pending" aria-live={isSlow ? "polite" : "off"}>
      {isBusy && seat.table.isLive.value && (
        <p>
          {sent.length > 0 ? `${what}: on the way` : "Asking the table"}
          {isSlow && ". The link is slow. There is no need to try again."}
        </p>
      )}
    </div>
  );
}

function Menu() {
  const { seat, sheets } = useRoom();
  const { name = "Watching", pcs } = useStatus();
  const acting = seat.table.actingPc;
  const pc = acting ?? pcs?.find(({ mine }) => mine);
  return (
    <button type="button" id="menu" class="bare" onClick={() => sheets.open({ kind: "seats" })}>
      <span class="whose">{acting ? `${name} as ${acting.name}` : (pc?.name ?? name)}</span>
      <span class="unseen">: you and the table</span>
      {pc ? (
        <Portrait picture={pc.picture ?? ""} colour={pc.colour} dead={pc.dead} />
      ) : (
        <Icon name="seats" />
      )}
    </button>
  );
}

export function Masthead({ toStage }: { toStage?: () => void }) {
  const { curtain } = useRoom();
  const { storage, table } = useSeat();
  const { gauges = [], gm } = useStatus();
  const reading = (wanted: string) => gauges.find(({ name }) => name === wanted)?.value;
  const others = gauges.filter(({ name = "" }) => !PLACED.includes(name));
  const time = reading("time");
  return (
    <header id="masthead">
      <h1 class={time ? "unseen" : ""}>{table.title.value}</h1>
      {time && (
        <p id="clock">
          <b>{time}</b> Night {reading("iteration")}
          {reading("night") && `, ${reading("night")}`}
        </p>
      )}
      {others.length > 0 && <Gauges gauges={others} />}
      <Pending />
      <div id="tools">
        {toStage && (
          <button type="button" class="quiet" onClick={toStage}>
            Back to the stage
          </button>
        )}
        {gm && (
          <IconButton
            icon="curtain"
            label="Curtain: hide the secrets"
            aria-pressed={storage.get("curtain") ?? false}
            aria-keyshortcuts="F2"
            onClick={() => curtain.toggle()}
          />
        )}
        <Menu />
      </div>
    </header>
  );
}

export function TabBar() {
  const { seat, tabs } = useRoom();
  const isCalled = !tabs.isStoryInSight.value && seat.waiting.matters.value.length > 0;
  return (
    <nav id="tabs" aria-label="Views">
      {tabs.all.map(({ name, title }) => (
        <button
          type="button"
          key={name}
          aria-current={name === tabs.current.value ? "page" : undefined}
          onClick={() => tabs.turnTo(name)}
        >
          <Icon name={name} />
          {title}
          {(name === NOW ? isCalled : tabs.hasNews(name)) && (
            <span class="dot">
              <span class="unseen">, has news</span>
            </span>
          )}
        </button>
      ))}
    </nav>
  );
}

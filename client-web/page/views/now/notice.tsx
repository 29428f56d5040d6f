// Above the moves, for a while: a refusal, or the news and follow-ups of a phone that is on another tab.

import { useRoom } from "../../room/room";
import { openInTab } from "../../room/saving";
import { NOW } from "../../room/tabs";
import { useStatus } from "../../seat/hooks";
import { plain } from "../../text/text";
import { Choices } from "../parts/choices";
import { IconButton } from "../parts/icons";
import { Happening } from "./entry";

function Refusals() {
  const { notices, offers } = useRoom();
  return notices.refusals.value.map((refusal) => (
    <div key={refusal.text}>
      <p>{refusal.text}</p>
      {/* These finish the refused act, which may roll. */}
      <Choices offers={refusal.offers} choose={(offer) => offers.lookInto(offer)} />
    </div>
  ));
}

/** Chrome holds back what comes from plain http. */
function OtherWayToSave({ file }: { file: Wire.ExportFile }) {
  return (
    <>
      <p>If the browser calls the download insecure, choose Keep.</p>
      <button type="button" onClick={() => openInTab(file)}>
        Open it in a tab, to print or copy
      </button>
    </>
  );
}

function News({ entries }: { entries: Wire.Entry[] }) {
  const { tabs } = useRoom();
  return entries.map((entry) => (
    <button type="button" class="pick" onClick={() => tabs.turnTo(NOW)}>
      {entry.text ? <Happening entry={entry} /> : entry.details?.map(plain).join(" ")}
    </button>
  ));
}

export function Notice() {
  const { notices, tabs } = useRoom();
  const { offers = [] } = useStatus();
  const isRefusal = notices.refusals.value.length > 0;
  const isAway = !tabs.isStoryInSight.value;
  const news = isAway ? notices.news.value : [];
  const hasFollowUps = isAway && notices.hasFollowUps.value;
  const followUps = hasFollowUps ? offers.filter(({ source }) => source === "answer") : [];
  const file = notices.saved.value;
  if (!isRefusal && !file && news.length + followUps.length === 0) return null;
  return (
    <div id="notice" class={isRefusal ? "refusal" : "news"}>
      <div tabIndex={0} role="group" aria-label="Notice">
        {isRefusal ? (
          <Refusals />
        ) : (
          <>
            <News entries={news} />
            {file && <OtherWayToSave file={file} />}
            <Choices offers={followUps} />
          </>
        )}
      </div>
      <IconButton icon="close" label="Dismiss" onClick={() => notices.clear()} />
    </div>
  );
}

// Strips above the table, for whatever needs attention and is no part of the story.

import type { ComponentChildren } from "preact";
import { useRoom } from "../../room/room";
import { useStatus } from "../../seat/hooks";
import type { Returned } from "../../seat/storage";
import { classes } from "../../text/text";
import { Choices } from "../parts/choices";

const ANOTHER_COPY =
  "This is another copy of the table than the one you last sat at. What was played at one is not at the other.";

interface BannerProps {
  kind?: string;
  text: ComponentChildren;
  /** Each button's label, and what it does. */
  actions?: Record<string, () => void>;
  offers?: Wire.Offer[];
}

function Banner({ kind, text, actions = {}, offers }: BannerProps) {
  return (
    <div class={classes("banner", kind)}>
      <p>{text}</p>
      {Object.entries(actions).map(([label, press]) => (
        <button type="button" onClick={press}>
          {label}
        </button>
      ))}
      <Choices offers={offers} />
    </div>
  );
}

function NotPlayed({ draft }: { draft: Returned }) {
  const { returned } = useRoom();
  const words = draft.line ?? Object.values(draft.form?.act.fields ?? {}).join(" / ");
  const text = ["Not played: ", <span class="as-command">{words}</span>, ". ", draft.reason];
  const actions = { Edit: () => returned.edit(draft), Discard: () => returned.discard(draft) };
  return <Banner text={text} actions={actions} />;
}

export function Banners() {
  const { alerts, curtain, returned, seat } = useRoom();
  const { acts, storage, table } = seat;
  const { viewing, knocks } = useStatus();
  const held = table.isLive.value ? 0 : acts.unanswered.length;
  const toSend = held > 0 ? ` ${held} to send when it is back.` : "";
  return (
    <div id="banners" role="status">
      {!table.isLive.value && <Banner text={`The table is out of reach. Trying again.${toSend}`} />}
      {storage.get("curtain") && (
        <Banner
          kind="drawn"
          text="The curtain is drawn, so no secret is on show."
          actions={{ "Lift it": () => curtain.toggle() }}
        />
      )}
      {viewing && (
        <Banner
          kind="drawn"
          text={`Seeing the table as ${viewing} does.`}
          actions={{ "Go back": () => acts.play({ act: { verb: "view" } }) }}
        />
      )}
      {storage.get("hasChangedCopy") && (
        <Banner kind="copy" text={ANOTHER_COPY} actions={{ OK: () => alerts.acceptCopy() }} />
      )}
      {knocks?.map(({ text, offers }) => (
        <Banner key={text} kind="knock" text={text} offers={offers} />
      ))}
      {alerts.shown.map((alert) => (
        <Banner key={alert.text} text={alert.text} actions={{ OK: () => alerts.putAway(alert) }} />
      ))}
      {!storage.isConcealed && returned.held.map((draft) => <NotPlayed draft={draft} />)}
    </div>
  );
}

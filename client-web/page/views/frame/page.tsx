// The whole page: the door, or the table as a seat or a television shows it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { loadArt } from "../../picture/art";
import { useRoom } from "../../room/room";
import { NOW } from "../../room/tabs";
import { useStatus } from "../../seat/hooks";
import { Column } from "../now/column";
import { Announcements } from "../parts/announcements";
import { Awaited } from "../parts/rows";
import { Banners } from "./banners";
import { Door } from "./door";
import { type Later, useLater } from "./loading";
import { Masthead, TabBar } from "./masthead";
import "./frame.css";

function Tab({ name, later }: { name: string; later: Later }) {
  const Known = { [NOW]: later.Stage, map: later.Town, night: later.Night, notebook: later.Clues }[
    name
  ];
  return Known ? <Known /> : <later.Threads name={name} />;
}

/** On a phone, Now is the column alone. */
function View({ later }: { later?: Later }) {
  const { tabs } = useRoom();
  const name = tabs.current.value;
  if (name === NOW && !tabs.isWide.value) return null;

  return (
    <section id="view" key={name} class={`of-${name}`} aria-labelledby="view-title" tabIndex={0}>
      <ViewTitle />
      {later ? <Tab name={name} later={later} /> : <Awaited />}
    </section>
  );
}

function ViewTitle() {
  const { tabs } = useRoom();
  return (
    <h2 id="view-title" class="unseen">
      {tabs.all.find(({ name }) => name === tabs.current.value)?.title}
    </h2>
  );
}

function Shortcuts() {
  const room = useRoom();
  const { gm, viewing, knocks } = useStatus();
  const hasCurtain = gm || viewing;
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isFree = !room.sheets.isOpen.value;
      if (event.repeat) return;
      if (event.key === "F2" && hasCurtain) room.curtain.toggle();
      else if (event.key === "F4" && isFree && knocks) {
        // One key admits the first who knocks, unless the seat's owner is here: then the host must choose.
        const [{ here, offers }] = knocks;
        if (here) document.querySelector<HTMLElement>(".knock button")?.focus();
        else if (offers) room.offers.take(offers[0]);
      } else if (event.key === "Escape" && isFree) {
        room.notices.clear();
        document.getElementById("line")?.focus();
      } else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [room, hasCurtain, knocks]);

  return null;
}

function Table({ later, toStage }: { later?: Later; toStage?: () => void }) {
  const { seat, sheets } = useRoom();
  return (
    <div id="room" hidden={sheets.isPoster.value}>
      <Shortcuts />
      <Masthead toStage={toStage} />
      <TabBar />
      <main id="stage">
        <Banners />
        {!seat.table.isVeiled.value && (
          <>
            <View later={later} />
            <Column />
          </>
        )}
      </main>
    </div>
  );
}

/** A watcher with a wide screen is a television, until somebody wants to look through its tabs. */
function Seated({ later }: { later?: Later }) {
  const { seat, tabs } = useRoom();
  const [isBrowsing, setBrowsing] = useState(false);
  useEffect(() => void (later && loadArt()), [later]);
  if (!seat.table.isWatcher.value || !tabs.isWide.value) return <Table later={later} />;
  if (isBrowsing) return <Table later={later} toStage={() => setBrowsing(false)} />;
  return (
    <div id="watching">
      {later && <later.Television onBrowse={() => setBrowsing(true)} />}
      <aside aria-label="Notices">
        <Banners />
      </aside>
    </div>
  );
}

export function Page() {
  const outside = useRoom().door.outside.value;
  const later = useLater(outside?.stage !== "finding");
  return (
    <>
      {outside ? <Door /> : <Seated later={later} />}
      {later && <later.OpenSheet />}
      <Announcements />
    </>
  );
}

// Town: the map, and through it every card. A list and a search are one step away.

import { useState } from "preact/hooks";
import { useRoom } from "../../room/room";
import { usePanel } from "../../seat/hooks";
import { Choices } from "../parts/choices";
import { Awaited, Search } from "../parts/rows";
import { CardList } from "./list";
import { LiveMap } from "./map";
import "./town.css";

export function Town() {
  const { seat, tabs } = useRoom();
  const town = usePanel("map");
  const [wantsList, setWantsList] = useState(false);
  const sought = tabs.sought.value;
  const isWide = tabs.isWide.value;
  // The cards are held here, so they need no link.
  const hasMap = town ? Boolean(town.map) : seat.table.isLive.value;
  const showsList = isWide || !hasMap || wantsList || sought !== "";
  const swap = () => {
    tabs.sought.value = "";
    setWantsList(!showsList);
  };
  return (
    <div class="town">
      {hasMap && (isWide || !showsList) && (town ? <LiveMap panel={town} /> : <Awaited />)}
      <div class="finding">
        <Search label="Find a card" value={sought} set={(words) => (tabs.sought.value = words)} />
        {hasMap && !isWide && (
          <button type="button" onClick={swap}>
            {showsList ? "Map" : "All cards"}
          </button>
        )}
      </div>
      {showsList && (
        <div class="listing" tabIndex={0} role="group" aria-label="Cards">
          <CardList sought={sought} />
          <Choices offers={town?.offers} />
        </div>
      )}
    </div>
  );
}

// Now, on a wide screen, beside the story: the GM's screen, or a player's scene, party and town.

import { useSeat, usePanel } from "../../seat/hooks";
import { Party } from "../parts/party";
import { CardList } from "../town/list";
import { LiveMap } from "../town/map";
import { Guide } from "./guide";
import { Scene } from "./scene";
import { GmScreen } from "./screen";

function PlayersStage() {
  const town = usePanel("map");
  return (
    <div class="players-stage">
      <Scene />
      <div class="company">
        <Party isBesideTheMoves />
      </div>
      <div class="surroundings">{town?.map ? <LiveMap panel={town} /> : town && <CardList />}</div>
    </div>
  );
}

export function Stage() {
  const { table } = useSeat();
  return (
    <>
      <Guide />
      {table.hasScreen ? <GmScreen /> : <PlayersStage />}
    </>
  );
}

// Remakes docs/images/television.png. It needs pngquant.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { launch } from "../tests/browser.js";
import { Hub } from "../tests/hub.js";
import { drawn, openTelevision } from "../tests/television-screen.js";

const PICTURE = fileURLToPath(new URL("../../docs/images/television.png", import.meta.url));
const BEARINGS = {
  "The Market": "west of church",
  "The Sawmill": "north-west of church",
  "The Old Tower": "north-east of church",
  "The Toll House": "east of church",
  "The Graveyard": "south-east of church",
  "The Manor": "south of church",
  "The Orchard": "south-west of market",
};
const HOMES = {
  Celeste: "toll house",
  Prosper: "sawmill",
  Honorine: "market",
  "Father Hugo": "church",
  "Widow Roux": "graveyard",
  Lazare: "tower",
  "Madame Fabre": "manor",
  Firmin: "orchard",
};
const PCS = { Anne: "church", Bruno: "sawmill", Carla: "manor" };

const town = [
  ...["rule own-dice on", "place The Church", "wolf Soft-Foot"],
  ...Object.entries(BEARINGS).flatMap(([place, lies]) => [
    `place ${place}`,
    `map ${place}: ${lies}`,
  ]),
  ...Object.entries(HOMES).flatMap(([name, home]) => [`npc ${name}`, `move ${name}: ${home}`]),
  ...Object.entries(PCS).map(([name, home]) => `move ${name}: ${home}`),
];
const firstNight = [
  "death Lazare: dragged from the stairs by=Soft-Foot time=21:00",
  "death Celeste: taken at the gate by=Soft-Foot time=23:30",
  "death Firmin: found among the trees by=Soft-Foot time=02:00",
  "death Honorine: never wakes by=Soft-Foot time=03:40",
  ...["time dawn", "loop", "time 23:00"],
];

const hub = await Hub.serve();
const browser = await launch();
try {
  for (const pc of Object.keys(PCS)) hub.types(pc, `pc ${pc}: midwife, a bad knee, keeps bees`);
  hub.types("GM", ...town, ...firstNight);
  hub.types("Anne", "go toll house");
  hub.types("GM", "time 23:30");
  hub.types("Anne", "face d6: with the boar spear rolled=5");

  const television = await openTelevision(browser, { reducedMotion: "reduce" });
  await television.watch(`http://${hub.address}/#code=${hub.code}`);
  await drawn(television);
  const input = await television.page.screenshot();
  execFileSync("pngquant", ["--force", "--strip", "--speed", "1", "--output", PICTURE, "-"], {
    input,
  });
} finally {
  await browser.close();
  await hub.end();
}

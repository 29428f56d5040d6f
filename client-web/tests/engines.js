// The page's main journeys in WebKit and Firefox. `npm run test:engines` gives them a display, and
// a network namespace in which the table has an address that a browser does not trust.

import assert from "node:assert/strict";
import test from "node:test";
import { DrivenScreen, ENGINES } from "./driven.js";
import { Hub } from "./hub.js";
import { ownNetwork } from "./network.js";
import { FIRST_EVENING, PCS } from "./town.js";

const ADDRESS = ownNetwork();
const [NARROW, WIDE] = [
  { width: 500, height: 800 },
  { width: 1366, height: 850 },
];

async function table(t, engine, size, ...flags) {
  const hub = await Hub.serveAt(ADDRESS, ...flags);
  t.after(() => hub.end());
  return { hub, screen: await DrivenScreen.open(t, engine, size) };
}

async function looksRight(screen, name) {
  assert.deepEqual(await screen.run("return faults"), []);
  assert.ok(await screen.run("return document.documentElement.scrollWidth <= innerWidth"), name);
  await screen.picture(name);
}

async function sitDown(screen, hub) {
  await screen.visit(hub.invitation());
  await screen.enter(/^Your name/, "Anne");
  await screen.tap(/^Take a seat/);
  await screen.tap(/^Make your character/, "#moves");
  await screen.enter(/^Name/, "Anne Roux", "#sheet");
  await screen.enter(/^Traits/, "midwife, daughter Lise, keeps bees", "#sheet");
  await screen.tap(/^Make your character/, "#sheet");
  await screen.sees(/keeps bees/, "#log");
}

for (const [name, engine] of Object.entries(ENGINES)) {
  test(`${name}: a player joins, rolls, plans, and outlasts a reload and a killed hub`, async (t) => {
    const { hub, screen: anne } = await table(t, engine, NARROW);
    await sitDown(anne, hub);
    hub.types("Bruno", PCS.Bruno);
    hub.types(
      "GM",
      ...FIRST_EVENING,
      "keep for=Anne",
      "problem Cross the ford",
      "whisper Anne: a howl",
    );
    await anne.sees(/a howl/, "#waiting");
    await anne.visit();
    await anne.sees(/a howl/, "#waiting");
    await anne.tap(/^Put away/, "#waiting");
    await anne.tap(/^Something else/, "#entry");
    await anne.enter(/^Find a move/, "face", "#sheet");
    await anne.tap(/^Face Rolls/, "#sheet");
    await anne.tap(/^Cross the ford/, "#sheet");
    await anne.tap(/^Roll .*\(d8\)/, "#sheet");
    await anne.sees(/Cross the ford.*d8: \d/, "#log");
    await looksRight(anne, `${name}-roll`);

    await hub.kill();
    await anne.sees(/out of reach/, "#banners");
    await anne.enter(/^Say or do something/, "say is anybody there?\n");
    await hub.start();
    await anne.sees(/is anybody there/, "#log");
    assert.equal(hub.types("GM", "log all").split("is anybody there").length, 2);

    hub.types("GM", "time dawn", "time dawn", "loop");
    await anne.sees(/night 2/, ".chapter");
    await anne.tap(/^Night/, "#tabs");
    await anne.sees(/1 of 3 live/, ".verdict");
    await anne.tap(/Anne.*The Farm/, ".steps");
    await anne.tap(/^The Mill/, "#sheet");
    await anne.sees(/0 of 3 live/, ".verdict");
    await looksRight(anne, `${name}-night`);
    await anne.tap(/^Town/, "#tabs");
    await anne.sees(/Church/, ".live-map");
    await looksRight(anne, `${name}-town`);
    assert.doesNotMatch(await anne.run("return document.body.outerHTML"), /from the tower/);
  });

  test(`${name}: a GM runs the night and draws the curtain, and a television watches`, async (t) => {
    const { hub, screen } = await table(t, engine, WIDE);
    hub.types("Anne", PCS.Anne);
    hub.types("Bruno", PCS.Bruno);
    hub.types("GM", ...FIRST_EVENING);
    await screen.visit(`http://${hub.address}/`);
    await screen.tap(/^I am the host/);
    await screen.enter(/^Host's key/, `${hub.key}\n`);

    await screen.sees(/from the tower/, ".screen");
    await screen.tap(/^15 minutes on/, ".screen");
    await looksRight(screen, `${name}-screen`);
    await screen.tap(/curtain/, "#tools");
    await screen.loses(/from the tower/, "body");

    await screen.enter(/^Say or do something/, "quit\n");
    await screen.sees(/You have left/, "#door");
    await screen.visit("about:blank");
    await screen.visit(hub.invitation());
    await screen.tap(/^Only watch/);
    await screen.sees(/The Church/, "#watching");
    hub.types("Anne", "roll 2d6: for luck");
    await screen.sees(/for luck/, "#watching");
    await looksRight(screen, `${name}-television`);
  });
}

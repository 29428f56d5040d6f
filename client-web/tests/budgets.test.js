// How many taps the everyday acts may take.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, PHONE } from "./browser.js";
import { evening, timesLogged } from "./evening.js";
import { PCS } from "./town.js";

/** It counts the clicks that the page gets, and allows no key. */
async function withinTaps(most, screen, work) {
  await screen.settled();
  await screen.page.evaluate(`{
    window.pressed = { click: 0, input: 0 };
    window.counter ??= ({ type }) => pressed[type]++;
    for (const type in pressed) addEventListener(type, counter, true);
  }`);
  await work();
  await screen.settled();
  const { click, input } = await screen.page.evaluate("pressed");
  assert.ok(click > 0 && click <= most, `It took ${click} taps, of ${most}.`);
  assert.equal(input, 0, "Something was typed.");
}

const firstMove = (screen) => screen.page.locator("#moves button").first();

async function inANewTown(t) {
  const { hub, open } = await evening(t, "--pack", "new-town", "--no-gm");
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  await anne.move("Play as Anne");
  return { hub, anne };
}

async function atTheFarm(t, device) {
  const { hub, seatAnne, seatGm } = await evening(t);
  const anne = await seatAnne();
  hub.types("GM", "place The Farm", "npc Lise", "wolf Scar", "move Anne; Lise: farm", "time 21:00");
  return { hub, anne, gm: await seatGm(device) };
}

test("from the invitation to a first move in a new town takes a name and three taps", async (t) => {
  const { hub, open } = await evening(t, "--pack", "new-town", "--no-gm");
  const anne = await open();
  await anne.visit(hub.invitation());
  await anne.page.locator("[name=name]:focus").waitFor();
  await anne.page.keyboard.type("Anne");
  await withinTaps(3, anne, async () => {
    await anne.tap("Take a seat");
    await anne.choose("Play as Anne", "#moves");
    await anne.page.locator("#scene").waitFor();
    await anne.touch(firstMove(anne));
  });
  assert.doesNotMatch(await anne.page.innerText("#clock"), /20:00/);
});

test("a walk to any place takes three taps", async (t) => {
  const { anne } = await inANewTown(t);
  await anne.turnTo("Town");
  const places = await anne.page.evaluate(
    "garou.seat.panels.held('map').panel.map.map(({ name }) => name)",
  );
  await anne.turnTo("Now");
  assert.ok(places.length > 8);
  const start = await anne.page.innerText("#scene h2");
  for (const place of places.filter((name) => name !== start).slice(-2)) {
    await withinTaps(3, anne, async () => {
      await anne.tap(/^Town/, "#tabs");
      await anne.tap(new RegExp(`^${place}`), ".live-map");
      await anne.choose("Go there");
    });
    await anne.sees(place, "#scene h2");
  }
});

test("a suspect is marked with one tap, and the accusation is in sight beside the grid", async (t) => {
  const { anne } = await inANewTown(t);
  await anne.turnTo("Clues");
  await anne.sees(/0 of \d marked/, ".accusing");
  const mark = (row, column) => anne.page.locator("tbody tr").nth(row).locator(".mark").nth(column);
  await withinTaps(1, anne, () => anne.touch(mark(0, 0)));
  assert.match(await mark(0, 0).getAttribute("aria-label"), /ruled out$/);

  const monsters = await anne.page.locator("tbody tr").first().locator(".mark").count();
  for (let at = 0; at < monsters; at++) {
    for (const opinion of ["no", "yes"]) {
      await mark(at + 1, at).tap();
      await mark(at + 1, at)
        .and(anne.page.locator(`.is-${opinion}`))
        .waitFor();
      await anne.settled();
    }
  }
  const { y, height } = await anne.button(/^Accuse/, ".accusing").boundingBox();
  assert.ok(y > 0 && y + height < PHONE.viewport.height);
});

test("the problem that waits is rolled with one tap, and any trait is spent with one", async (t) => {
  const { hub, anne } = await atTheFarm(t);
  hub.types("GM", "attack Scar: Lise");
  await anne.sees("Danger", "#waiting");
  await withinTaps(1, anne, () => anne.touch(firstMove(anne)));
  await anne.sees(/faces .* d\d: \d/, "#log");

  hub.types("GM", "rule own-dice on");
  for (const trait of ["keeps bees", "daughter Lise", "midwife"]) {
    hub.types("GM", "keep for=Anne", `face Trouble for ${trait} d8 as=Anne rolled=2`);
    await withinTaps(1, anne, () => anne.choose(`Reroll the d8: ${trait}`, "#dock"));
    await anne.sees(`spends ${trait}`, "#log");
  }
});

for (const [size, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${size}, the GM takes an attack from nothing to its outcome in six taps`, async (t) => {
    const { hub, anne, gm } = await atTheFarm(t, device);
    await withinTaps(6, gm, async () => {
      await gm.choose("An attack", "#moves");
      await gm.choose("Scar");
      await gm.choose("Lise");
      await gm.tap("An attack", ".sheet-foot");
      await anne.sees("Danger", "#waiting");
      await anne.touch(firstMove(anne));
      await gm.sees(/d\d: \d/, "#waiting");
      await gm.touch(firstMove(gm));
    });
    await gm.page.locator("#waiting .of-roll").waitFor({ state: "detached" });
    assert.equal(timesLogged(hub, "Anne faces"), 1);
  });
}

test("the GM gives the clue that a player has earned with one tap", async (t) => {
  const { hub, seatGm } = await evening(t, "--pack", "saint-aubrac");
  const gm = await seatGm();
  hub.types("Anne", PCS.Anne, "investigate Doctor Lenoir");
  const secrets = hub.types("GM", "show Lenoir").match(/Took the bite|Chews aniseed/g);
  const known = () => secrets.filter((one) => hub.types("Anne", "show Lenoir").includes(one));
  assert.deepEqual(known(), []);
  await gm.page.locator("#waiting .of-clue").waitFor();
  await withinTaps(1, gm, () => gm.touch(firstMove(gm)));
  assert.equal(known().length, 1);
});

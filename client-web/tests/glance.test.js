// One glance tells where you are, what is happening and what you can do: for the eye, and for the ear.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, PHONE } from "./browser.js";
import { evening, timesLogged } from "./evening.js";
import { notInSight } from "./inspection.js";
import { PCS } from "./town.js";

const firstMove = (screen) => screen.page.locator("#moves button").first();

/** The newest happening and the moves are the hub's, each whole, and nothing has to be scrolled. */
async function faultsAtAGlance(screen) {
  await screen.settled();
  const { offers, newest } = await screen.page.evaluate(() => {
    const { log, table } = window.garou.seat;
    const { text = [], details = [] } = log.told.value.findLast(({ entry }) => !entry.quiet).entry;
    const words = text.length > 0 ? text : details[0];
    return { offers: table.status.value.offers, newest: words.map((span) => span.text).join("") };
  });
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  assert.deepEqual(
    (await screen.page.locator("#moves button").allTextContents()).map(letters),
    offers.slice(0, 3).map(({ label, note = "" }) => letters(label + note)),
  );
  assert.ok(letters(await screen.page.textContent(".newest")).includes(letters(newest)), newest);
  return notInSight(screen, ".newest, #moves button, #line, #clock");
}

test("through a whole game at 360x640, the newest happening and every move are whole in sight", async (t) => {
  const { hub, open } = await evening(t, "--pack", "new-town", "--no-gm");
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  const found = [];
  const kinds = new Set();
  while (!(await anne.page.locator(".entry.of-sunrise").count())) {
    found.push(...(await faultsAtAGlance(anne)));
    for (const kind of await anne.page.locator(".matter .label").allTextContents())
      kinds.add(kind.trim());
    const labels = await anne.moves();
    const isLastNight = (await anne.page.innerText("#clock")).includes("Night 2");
    const at = isLastNight ? Math.max(0, labels.indexOf("Let the sun rise")) : 0;
    const { line } = await anne.page.evaluate(`garou.seat.table.status.value.offers[${at}]`);
    await anne.touch(anne.page.locator("#moves button").nth(at));
    await anne.settled();
    assert.equal(anne.link.all("play").at(-1).line, line);
    if (await anne.button("Go ahead").count()) await anne.tap("Go ahead");
    assert.ok(anne.taps < 150, `The game does not end: ${labels}`);
  }
  found.push(...(await faultsAtAGlance(anne)));
  t.diagnostic(`${anne.taps} taps`);
  assert.deepEqual(found, []);
  assert.ok(kinds.has("Danger") && kinds.has("Roll"), "Nothing ever waited.");
});

test("a happening that is out of sight is found to be", async (t) => {
  const anne = await (await evening(t)).seatAnne();
  assert.deepEqual(await faultsAtAGlance(anne), []);
  await anne.page.$eval(".newest", ({ style }) => (style.translate = "0 -20rem"));
  assert.match((await faultsAtAGlance(anne)).join(), /Anne Duval/);
});

test("a press that was meant for the move that stood there before is refused", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  hub.types("GM", "place The Farm", "npc Lise", "wolf Scar", "move Anne; Lise: farm", "time 21:00");
  await anne.page.clock.install();
  await anne.page.clock.pauseAt(Date.now() + 1000);
  const { mouse } = anne.page;
  const played = anne.link.all("play").length;

  // The finger is on its way down as the attack comes, and its roll takes the first place.
  hub.types("GM", "attack Scar: Lise");
  await anne.sees(/roll/i, "#moves");
  const { x, y } = await firstMove(anne).boundingBox();
  await mouse.click(x + 20, y + 10);
  await anne.sees("have just changed", "#notice");

  // It comes down at once, and lifts when the moves have long been in sight.
  await anne.tap("Dismiss");
  await mouse.move(x + 200, y + 10);
  await mouse.down();
  await anne.page.clock.resume();
  await anne.page.locator("#moves button:not([aria-disabled])").first().waitFor();
  await mouse.up();
  await anne.sees("have just changed", "#notice");
  assert.equal(anne.link.all("play").length, played);

  await anne.touch(firstMove(anne));
  await anne.sees("faces", "#log");
  assert.equal(timesLogged(hub, "Anne faces"), 1);
});

test("through a whole night, the GM's Now fits 1366x768, and offers no move twice", async (t) => {
  const { hub, seatGm } = await evening(t, "--pack", "saint-aubrac");
  for (const [name, pc] of Object.entries(PCS)) hub.types(name, pc);
  hub.types("GM", "event anne: a dog barks", "event bruno: a glass falls");
  hub.types("GM", "move anne: sheepfold", "move bruno: church");
  const gm = await seatGm();
  const parts = [".screen-clock button", ".list > .label", ".pic-name", ".pc", "#waiting"];
  const found = [];
  while (!(await gm.moves()).includes("Start the night again")) {
    found.push(...(await faultsAtAGlance(gm)), ...(await notInSight(gm, parts.join())));
    found.push(...(await notInSight(gm, ".list.spread .event:first-child")));
    assert.equal(await gm.page.locator("[data-place]").count(), 9);
    await gm.sees("Six people are missing", ".of-briefing");
    const labels = await gm.page.locator("#room .offer b").allInnerTexts();
    assert.equal(new Set(labels).size, labels.length, labels.join());

    const ready = (within) => gm.page.locator(`${within} .offer:not(.begun)`).first();
    await gm.touch((await ready("#moves").count()) ? ready("#moves") : ready(".screen-clock"));
    await gm.settled();
    if (await gm.button("Go ahead").count()) await gm.tap("Go ahead");
    await gm.settled();
    assert.ok(gm.taps < 80, `The night does not end: ${labels}`);
  }
  t.diagnostic(`${gm.taps} taps`);
  assert.ok(gm.taps > 12);
  assert.deepEqual(found, []);
});

test("a screen reader hears the scene as it changes, and can read it at any time", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  const hears = (hasText) =>
    anne.page.locator("[aria-live=polite] p", { hasText }).first().waitFor({ state: "attached" });
  hub.types("GM", "place The Farm", "npc Lise", "wolf Scar", "move Anne; Lise: farm", "time 21:00");
  await hears("The Farm. Here: Lise");
  hub.types("GM", "attack Scar: Lise");
  await hears(/^The Farm\. Danger\. Here: .*Scar/);
  await hears("Waiting for you: Danger.");

  const scene = await anne.page.getByRole("region", { name: "The scene" }).ariaSnapshot();
  assert.match(scene, /heading "The Farm ?Danger"/i);
  assert.match(scene, /list "Who is here"[^]*button "Lise"/);
  assert.doesNotMatch(scene, /img/);
});

for (const reducedMotion of ["no-preference", "reduce"]) {
  const moves = reducedMotion !== "reduce";
  test(`a die ${moves ? "lands, and people walk" : "and people keep still with reduced motion"}`, async (t) => {
    const { hub, seatAnne } = await evening(t, "--pack", "saint-aubrac");
    const anne = await seatAnne({ ...LAPTOP, reducedMotion });
    await anne.page.locator("[data-mover]").first().waitFor();
    await anne.page.evaluate(() => {
      // A map that has only just opened shows no walks.
      const now = performance.now.bind(performance);
      performance.now = () => now() + 1000;
      window.moved = new Set();
      const note = () => {
        for (const { effect } of document.getAnimations()) {
          const part = effect.target.closest("#log, .live-map, #scene");
          if (part) window.moved.add(part.id || "map");
        }
        requestAnimationFrame(note);
      };
      note();
    });
    hub.types("GM", "move Anne: mill", "face The door d6 as=Anne");
    await anne.sees(/d6: \d/, "#log");
    await anne.settled();
    const moved = await anne.page.evaluate("[...moved]");
    if (moves) assert.ok(moved.includes("log") && moved.includes("map"), moved.join());
    else assert.deepEqual(moved, []);
  });
}

test("a phone plays Now before the rest of the page has come, and fetches that again if it fails", async (t) => {
  const { hub, open } = await evening(t, "--pack", "new-town", "--no-gm");
  const anne = await open(PHONE);
  await anne.page.route(/later\.js/, (route) => route.abort());
  await anne.join(hub.invitation(), "Anne");
  await anne.move("Play as Anne");
  await anne.page.locator("#scene").waitFor();
  await anne.turnTo("Clues");
  await anne.sees("Asking the table", "#view");
  await anne.page.unroute(/later\.js/);
  await anne.sees("Who is who?", "#view");
});

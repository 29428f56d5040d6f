// The Night tab: planning a route, what is ahead, the locks, and a night played again on the map.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, LINE, PHONE } from "./browser.js";
import { evening, firstDawn, timesLogged } from "./evening.js";
import { notInSight } from "./inspection.js";

async function planning(t) {
  const town = await firstDawn(t);
  town.hub.types("GM", "loop");
  await town.anne.sees(/night 2/i, ".chapter");
  await town.anne.turnTo("Night");
  return town;
}

/** A PC's route, as the hub labels its steps. */
async function route(screen, name) {
  await screen.settled();
  const { lanes } = await screen.page.evaluate("garou.seat.panels.held('night').panel.chart");
  const { steps } = lanes.find((lane) => lane.name.includes(name));
  const drawn = await screen.page.innerText(".steps");
  for (const { text } of steps) assert.ok(drawn.includes(text.map((span) => span.text).join("")));
  return steps.map(({ label }) => label);
}

const ANNES_WALK = /Anne.*The Farm/;

test("on a phone, a step of last night's route is changed and the forecast seen, in three taps", async (t) => {
  const { hub, anne } = await firstDawn(t);
  hub.types("GM", "loop");
  await anne.sees(/night 2/i, ".chapter");
  anne.taps = 0;
  await anne.turnTo("Night");
  await anne.sees("1 of 3 live", ".verdict");
  await anne.touch(anne.button(ANNES_WALK, ".steps").first());
  await anne.choose(/^The Mill/);
  await anne.sees("0 of 3 live", ".verdict");

  assert.equal(anne.taps, 3);
  assert.deepEqual(await route(anne, "Anne"), ["to The Mill", "Defend the farm"]);
  assert.deepEqual(await notInSight(anne, ".verdict, .strip"), []);
  assert.match(await anne.page.innerText(".step.clash"), /it is faced at The Farm/);
});

test("a route of several steps takes a tap for each, with the forecast in sight", async (t) => {
  const { anne } = await planning(t);
  await anne.tap("Plan a step for Anne Roux");
  await anne.choose("An empty route");
  await anne.sees("0 of 3 live", "#sheet");
  for (const choice of [/^Lantern/, /^The Mill/, "New d4"]) await anne.choose(choice);
  await anne.sees("1 of 3 live", "#sheet");
  assert.deepEqual(await notInSight(anne, "#sheet .verdict"), []);
  await anne.tap("Done");
  const steps = ["to The Church", "take Lantern", "to The Mill", "Hold the loft"];
  assert.deepEqual(await route(anne, "Anne"), steps);

  await anne.touch(anne.button(/Anne.*Hold the loft/, ".steps").first());
  await anne.touch(anne.page.locator("summary", { hasText: "First, wait until" }));
  await anne.choose("21:40");
  await anne.sees(/late/, ".step.clash");
  await anne.tap(/Anne.*until 21:40/, ".steps");
  await anne.choose("Drop this step");
  await anne.loses(/late/, ".step.clash");
  assert.deepEqual(await route(anne, "Anne"), steps);
});

test("a whole night fits a phone's width, in order of time, and earlier nights are a step back", async (t) => {
  const { hub, anne } = await planning(t);
  const left = async (mark) => (await anne.page.locator(mark).first().boundingBox()).x;
  const hour = (time) => left(`.scale span:text-is("${time}")`);
  const death = await anne.page.locator(".track .of-death").first().boundingBox();
  const expected =
    (await hour("20:00")) + ((await hour("22:00")) - (await hour("20:00"))) * (70 / 120);
  assert.ok(Math.abs(death.x + death.width / 2 - expected) < 2, "The miller dies at 21:10.");
  const times = await anne.page.locator(".step .when").allInnerTexts();
  assert.deepEqual(times, times.toSorted());
  assert.ok(await anne.page.$eval("#view", (view) => view.scrollWidth <= view.clientWidth));

  await anne.tap("Earlier night");
  await anne.page
    .locator(".night-picker option:checked", { hasText: "Night 1" })
    .waitFor({ state: "attached" });
  assert.equal(await anne.button(/^Plan a step/).count(), 0);
  // Its label must not go stale as the night starts again.
  hub.types("GM", "time dawn", "time dawn", "loop");
  await anne.page
    .locator(".night-picker option:checked", { hasText: "Night 3" })
    .waitFor({ state: "attached" });
});

test("a player changes only their own route, and only the GM plays the routes or sees secrets", async (t) => {
  const { anne, seatGm } = await planning(t);
  assert.equal(
    await anne.button(/Plan a step for Bruno|Play the night as planned|Bruno.*Church/).count(),
    0,
  );
  await anne.sees(/The Miller.*To stop it, win/, ".steps");
  assert.doesNotMatch(anne.frames.join(), /from the tower/);

  const gm = await seatGm();
  await gm.turnTo("Night");
  await gm.touch(gm.page.locator(".step.private"));
  await gm.sees("falls from the tower", "#sheet");
  await gm.page.keyboard.press("F2");
  await gm.sees("1 of 3 live", ".verdict");
  assert.doesNotMatch(await gm.inDocument(), /from the tower/);
  assert.doesNotMatch(await gm.page.innerText(".steps"), /02:00/);
  await gm.tap("Lift it");
  await gm.choose("Play the night as planned", "#view");
  await gm.sees(/Lise.*prevented/, "#log .entry.of-loop ~ .entry");
});

test("two people change their routes at once, one on a lagging link, and both see one forecast", async (t) => {
  const { hub, anne, seatGm } = await planning(t);
  const gm = await seatGm();
  await gm.turnTo("Night");
  await anne.touch(anne.button(ANNES_WALK, ".steps").first());
  await anne.sees("Instead, go to", "#sheet");
  const catchUp = anne.link.stall();
  await gm.tap("Plan a step for Bruno Fabre");
  await gm.page.locator(".way", { hasText: "Hold the loft" }).getByText("New d6").click();
  await gm.sees("2 of 3 live", "#sheet");
  await gm.tap("Done");
  await anne.choose(/^The Mill/);
  await gm.sees("1 of 3 live", ".verdict");
  catchUp();
  for (const screen of [anne, gm]) {
    assert.deepEqual(await route(screen, "Anne"), ["to The Mill", "Defend the farm"]);
    assert.equal((await route(screen, "Bruno")).at(-1), "Hold the loft");
  }
  assert.equal(timesLogged(hub, "plans for"), 2);
});

test("a change to a step that somebody has since moved is refused in words", async (t) => {
  const { hub, anne } = await planning(t);
  await anne.touch(anne.button(/Anne.*Defend the farm/, ".steps").first());
  await anne.sees("Drop this step", "#sheet");
  hub.types("GM", "route anne: wait 20:10 before=1");
  await anne.settled();
  await anne.choose("Drop this step");
  await anne.sees(/route/, "#notice.refusal");
  assert.deepEqual(await route(anne, "Anne"), ["until 20:10", "to The Farm", "Defend the farm"]);
});

test("a step that is added while the link is down is added once, and the choices go on from it", async (t) => {
  const { hub, anne } = await planning(t);
  await anne.tap("Plan a step for Anne Roux");
  await anne.sees("Wait until", "#sheet");
  await anne.link.cut();
  await anne.choose(/^The Inn/);
  await anne.sees("when the table is back", "#sheet");
  assert.ok(await anne.button(/^The Inn/, "#sheet").isDisabled());
  await anne.link.mend();
  await anne.sees("from 21:00", "#sheet");
  assert.equal(timesLogged(hub, "plans for"), 1);
});

test("a lock is found among many by a few letters", async (t) => {
  const { hub, anne } = await planning(t);
  hub.types("GM", ...Array.from({ length: 40 }, (_, at) => `problem Trouble ${100 + at}`));
  await anne.tap("Locks");
  await anne.enter("Find a lock", "farm");
  assert.equal(await anne.page.locator("#view .item").count(), 1);
  await anne.sees(/Defend the farm.*d6: 5/s, "#view .item");
});

async function setClock(screen, minute, time) {
  await screen.enter("Time of night", String(minute));
  await screen.sees(time, ".replay-clock");
}

function whoIsAt(screen, place) {
  return screen
    .button(new RegExp(`^${place}`), ".replay .land")
    .locator(".pic-spoken")
    .textContent();
}

test("a night is played again on the map, by a drag, by keys or by itself", async (t) => {
  const { anne } = await firstDawn(t);
  await anne.turnTo("Night");
  await anne.tap("Replay");
  await setClock(anne, 10, "20:10");
  assert.match(await anne.page.textContent(".replay"), /Anne Roux: on the way to The Farm/);
  await anne.sees("sets out for", ".told");
  for (const time of ["20:30", "21:00", "21:10"]) {
    await anne.field("Time of night").press("PageUp");
    await anne.sees(time, ".replay-clock");
  }
  assert.match(await whoIsAt(anne, "The Farm"), /Anne Roux.*Lise/);
  assert.match(await whoIsAt(anne, "The Mill"), /Miller.*dead/);
  assert.match(await anne.field("Time of night").getAttribute("aria-valuetext"), /Miller dies/);
  await anne.field("Time of night").press("ArrowLeft");
  assert.doesNotMatch(await whoIsAt(anne, "The Mill"), /dead/);
  await anne.tap("Play");
  await anne.sees("Miller dies", ".told");
});

test("news does not disturb a drag, even as it lengthens the night", async (t) => {
  const { hub, seatGm } = await firstDawn(t);
  hub.types("GM", "loop", "time 22:00");
  const gm = await seatGm();
  await gm.turnTo("Night");
  await gm.tap("Replay");
  const { mouse } = gm.page;
  const { x, y, width, height } = await gm.field("Time of night").boundingBox();
  await mouse.move(x + 100, y + height / 2);
  await mouse.down();
  await mouse.move(x + width / 2, y + height / 2);
  await gm.sees("21:00", ".replay-clock");
  hub.types("GM", "time 00:00");
  await gm.settled();
  await mouse.move(x + width + 50, y + 60);
  await gm.sees("22:00", ".replay-clock");
  await mouse.up();
  await gm.page.locator("[type=range][max='240']").waitFor();
  assert.equal(await gm.field("Time of night").inputValue(), "120");
});

test("a secret death is in the GM's replay alone, and goes with the curtain", async (t) => {
  const { anne, seatGm } = await firstDawn(t);
  const gm = await seatGm();
  const at240 = async (screen) => {
    await screen.turnTo("Night");
    await screen.tap("Replay");
    await setClock(screen, 400, "02:40");
    return whoIsAt(screen, "The Church");
  };
  assert.doesNotMatch(await at240(anne), /dead/);
  assert.doesNotMatch(anne.frames.join(), /from the tower/);
  assert.match(await at240(gm), /Father Hugo.*dead/);
  await gm.sees("falls from the tower", ".told");
  await gm.page.keyboard.press("F2");
  assert.doesNotMatch(await at240(gm), /dead/);
  assert.doesNotMatch(await gm.inDocument(), /from the tower/);
});

const RAID = "is dragged from her bed";
const SECRET = "meets it in the sneezewort";
const CAUSES = [
  "rule own-dice on",
  ...["place Farm", "npc Lise", "npc Father Hugo", "thing Shotgun", "problem Defend the farm"],
  `possibility Lise: ${RAID} time=22:00 at=farm kills=Lise unless=Defend the farm won called=the raid`,
  `secret possibility hugo: ${SECRET} time=23:00 kills=hugo unless=the raid`,
];
const DEFENCE = [
  "give shotgun: anne",
  "face Defend the farm d8: with the shotgun as=anne rolled=7",
];

test("ripples are read before a line or a form is sent", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  hub.types("GM", ...CAUSES, ...DEFENCE, "time dawn", "loop", "give shotgun: anne");
  await anne.enter(LINE, "give shotgun: hugo");
  await anne.sees(/in doubt, without Shotgun\.\s+Lise then dies at 22:00/, "#hint");
  await anne.enter(LINE, "");
  await anne.findMove("give", "Give");
  await anne.enter("Thing", "Shotgun");
  await anne.enter("To", "Father Hugo");
  await anne.sees("Lise then dies at 22:00", "#sheet");
  assert.doesNotMatch(hub.types("GM", "log all"), /Shotgun to Father Hugo/);
});

test("a secret event is ahead for the GM alone, and a player can ask why of a known one", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  const gm = await seatGm();
  hub.types("GM", ...CAUSES, ...DEFENCE);
  await gm.sees(/set off: Father Hugo/, ".of-ahead .event.private");
  await gm.page.keyboard.press("F2");
  await anne.turnTo("Night");
  await anne.sees(/prevented/, ".steps");
  await gm.settled();
  assert.doesNotMatch((await gm.inDocument()) + anne.frames.join(), /sneezewort/);
  for (const { page } of [gm, anne]) assert.doesNotMatch(await page.textContent("body"), /set off/);
  await anne.touch(anne.page.locator(".step", { hasText: RAID }));
  await anne.sees("Defend the farm", "#log .of-answer");
});

test("a won roll stops an event in three taps from the event, or one from the roll", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  await seatAnne();
  const gm = await seatGm(PHONE);
  hub.types("GM", ...CAUSES, "face Ring the bell d8: a long rope as=anne rolled=8");
  await gm.move("This saves Lise, 22:00");
  await gm.turnTo("Night");
  await gm.sees(/prevented/, ".steps");

  await gm.touch(gm.page.locator(".step", { hasText: SECRET }));
  await gm.choose("Ring the bell");
  await gm.sees("Father Hugo then lives", "#sheet");
  await gm.tap("A won roll stops this", "#sheet");
  await gm.sees("Father Hugo then lives", "#notice");
  await gm.loses("will die", "#view");
});

test("follow-ups are offered on any tab", async (t) => {
  const gm = await (await evening(t)).seatGm(PHONE);
  await gm.turnTo("Town");
  await gm.type("ask Is it cold?");
  await gm.sees("Say why", "#notice .choices");
});

test("a table that is opened again says where it was, on any tab", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  hub.types("GM", ...CAUSES, "time dawn", "loop", "time 21:00");
  await anne.turnTo("Town");
  await hub.stop();
  await hub.start();
  await anne.sees(/^Previously: .*21:00.*Lise/, "#banners");
  await anne.tap("OK");
  await anne.loses("Previously", "#banners");
});

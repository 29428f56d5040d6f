import assert from "node:assert/strict";
import test from "node:test";
import { PHONE } from "./browser.js";
import { firstDawn, timesLogged } from "./evening.js";

async function planning(t) {
  const town = await firstDawn(t);
  town.hub.types("GM", "loop");
  await town.anne.sees("iteration 2", "#recap");
  await town.anne.turnTo("Board");
  return town;
}

function steps(screen, name) {
  return screen.page.locator(".lane", { has: screen.page.locator("h3", { hasText: name }) });
}

function labels(screen, name) {
  return steps(screen, name).locator(".chip > b").allTextContents();
}

/** Nothing covers it, and nothing has to be scrolled. */
async function isInSight(locator) {
  await locator.page().locator("html:not(.deaf)").waitFor({ state: "attached" });
  return locator.evaluate((part) => {
    const { left, top, width, height } = part.getBoundingClientRect();
    return part.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  });
}

test("on a phone, a player changes where last night's route goes and sees the forecast in four taps", async (t) => {
  const { hub, anne } = await firstDawn(t);
  hub.types("GM", "loop");
  await anne.sees("iteration 2", "#recap");
  await anne.page.evaluate("taps = 0; addEventListener('click', () => taps++, true)");
  await anne.tap("Play on");
  await anne.tap("Board", "#tabs");
  await anne.sees("1 of 3 live", ".outlook");
  await anne.tap(/To The Farm/, ".board");
  await anne.tap("The Mill, 20 min", "#sheet");
  await anne.sees("0 of 3 live", ".outlook");

  assert.equal(await anne.page.evaluate("taps"), 4);
  assert.deepEqual(await labels(anne, "Anne"), ["To The Mill", "Defend the farm"]);
  for (const part of [".headline", ".of-forecast", ".of-clashes", ".chip.clash .result"]) {
    assert.ok(await isInSight(anne.page.locator(part)), part);
  }
  assert.match(await anne.page.innerText(".of-forecast"), /Lise dies at 21:00/);
  assert.match(await anne.page.innerText(".chip.clash"), /impossible: it is faced at The Farm/);
});

test("a route of several steps takes a tap for each, with the forecast in sight", async (t) => {
  const { anne } = await planning(t);
  await anne.tap("Add a step for Anne Roux");
  await anne.tap("An empty route", "#sheet");
  await anne.sees("0 of 3 live", "#sheet");
  for (const choice of ["Lantern, from The Church", "The Mill, 10 min", "New d4"]) {
    await anne.tap(choice, "#sheet");
  }
  await anne.sees("1 of 3 live", "#sheet");
  assert.ok(await isInSight(anne.page.locator("#sheet .headline")));
  await anne.tap("Done");
  const route = ["To The Church", "Take Lantern", "To The Mill", "Hold the loft"];
  assert.deepEqual(await labels(anne, "Anne"), route);
  assert.ok(await isInSight(anne.page.locator(".of-rolls")));

  await anne.tap(/Hold the loft/, ".board");
  await anne.touch(anne.page.locator("summary", { hasText: "First, wait until" }));
  await anne.tap("21:40", "#sheet");
  await anne.sees("30 min late", ".chip.clash");
  await anne.tap(/Until/, ".board");
  await anne.tap("Drop this step");
  await anne.loses("late", "#view");
  assert.deepEqual(await labels(anne, "Anne"), route);
});

test("steps lie under their times and never on each other, and names and tabs stay in sight", async (t) => {
  const { hub, anne } = await planning(t);
  hub.types("GM", "route anne: go farm; face defend; give shotgun to lise; wait 21:10; go inn");
  await anne.sees("To The Inn", ".board");
  const boxes = (parts) => parts.map((part) => part.getBoundingClientRect().toJSON());
  const chips = await anne.page.locator(".chip").evaluateAll(boxes);
  const overlap = (one, other) =>
    Math.max(one.left, other.left) < Math.min(one.right, other.right) &&
    Math.max(one.top, other.top) < Math.min(one.bottom, other.bottom);
  assert.ok(chips.every((one) => chips.every((other) => one === other || !overlap(one, other))));
  const [walk, face, give, wait] = chips;
  const lineOf = async (time) => (await anne.showing(time, ".hours").boundingBox()).x;
  assert.equal(face.left, give.left);
  assert.ok(Math.abs(walk.left - (await lineOf("20:00"))) < 5);
  assert.ok(Math.abs(walk.right - (await lineOf("20:30"))) < 5);
  assert.ok(Math.abs(wait.right - (await lineOf("21:10"))) < 5);

  await anne.page.locator(".board").evaluate((board) => board.scrollTo(board.scrollWidth, 0));
  assert.ok(await isInSight(anne.button("Add a step for Anne Roux")));
  const tabs = anne.page.locator("#tabs button");
  assert.equal((await tabs.evaluateAll(boxes)).length, 8);
  for (const { width, right } of await tabs.evaluateAll(boxes)) {
    assert.ok(width >= 40 && right <= PHONE.viewport.width + 0.5, `${width} wide, to ${right}`);
  }
  assert.ok(
    await tabs.evaluateAll((all) => all.every((tab) => tab.scrollWidth <= tab.clientWidth)),
  );
});

test("another's step and an event are only read, and only the GM plays the routes or sees secrets", async (t) => {
  const { anne, seatGm } = await planning(t);
  assert.equal(await anne.button(/Add a step for Bruno|Play the routes/).count(), 0);
  await anne.tap(/The Miller/, ".board");
  await anne.sees("To stop it, win", "#sheet");
  await anne.tap("Close");
  await anne.tap(/To The Church/, ".board");
  await anne.sees("arrives 20:30", "#sheet");
  assert.equal(await anne.page.locator(".sheet-body button").count(), 0);
  await anne.tap("Close");
  assert.doesNotMatch(anne.frames.join(), /from the tower/);

  const gm = await seatGm();
  await gm.turnTo("Board");
  await gm.sees("secret", ".chip.private");
  await gm.tap(/02:00 Father Hugo/, ".board");
  await gm.sees("falls from the tower", "#sheet");
  await gm.page.keyboard.press("F2");
  await gm.settled();
  await gm.sees("1 of 3 live", ".outlook");
  assert.doesNotMatch(await gm.inDocument(), /from the tower|02:00\W+Father Hugo/);
  // The log has the minute, since the clock stopped there for Bruno.
  assert.doesNotMatch(
    await gm.page.locator("#view, #sheet").allTextContents().then(String),
    /02:00/,
  );
  await gm.tap("Lift it");
  await gm.sees("secret", ".chip.private");
  await gm.tap("Play the routes", "#view");
  await gm.sees("stops at 02:00", "#log .entry.of-loop ~ .entry");
  await gm.sees(/Lise.*prevented/, "#log .entry.of-loop ~ .entry");
});

test("two people change their routes at once, one on a lagging link, and both see one forecast", async (t) => {
  const { hub, anne, seatGm } = await planning(t);
  const gm = await seatGm();
  await gm.turnTo("Board");
  await anne.tap(/To The Farm/, ".board");
  await anne.sees("Instead, go to", "#sheet");
  const catchUp = anne.link.stall();
  await gm.tap("Add a step for Bruno Fabre");
  await gm.page.locator(".way", { hasText: "Hold the loft" }).getByText("New d6").click();
  await gm.sees("The Miller", ".of-rolls");
  await gm.tap("Done");
  await anne.tap("The Mill, 20 min", "#sheet");
  await gm.sees("Lise dies", ".outlook");
  catchUp();
  await anne.sees("Lise dies", ".outlook");
  for (const screen of [anne, gm]) {
    assert.deepEqual(await labels(screen, "Anne"), ["To The Mill", "Defend the farm"]);
    assert.equal((await labels(screen, "Bruno")).at(-1), "Hold the loft");
  }
  assert.equal(timesLogged(hub, "plans for"), 2);
});

for (const link of ["lagging", "quick"]) {
  test(`on a ${link} link, a change to a step that somebody has since moved is refused in words`, async (t) => {
    const { hub, anne } = await planning(t);
    await anne.tap(/Defend the farm/, ".board");
    await anne.sees("Drop this step", "#sheet");
    const catchUp = link === "lagging" ? anne.link.stall() : undefined;
    hub.types("GM", "route anne: wait 20:10 before=1");
    if (!catchUp) await anne.settled();
    await anne.tap("Drop this step");
    catchUp?.();
    await anne.sees(/route/, "#notice.refusal");
    await anne.sees("Until 20:10", ".board");
    assert.deepEqual(await labels(anne, "Anne"), ["Until 20:10", "To The Farm", "Defend the farm"]);
    t.diagnostic(await anne.page.innerText("#notice"));
  });
}

test("a step that is added while the link is down is added once, and the choices go on from it", async (t) => {
  const { hub, anne } = await planning(t);
  await anne.tap("Add a step for Anne Roux");
  await anne.sees("Wait until", "#sheet");
  await anne.link.cut();
  await anne.tap("The Inn, 30 min", "#sheet");
  await anne.sees("when the table is back", "#sheet");
  assert.ok(await anne.button("The Inn, 30 min").isDisabled());
  await anne.link.mend();
  await anne.sees("from 21:00", "#sheet");
  assert.equal(timesLogged(hub, "plans for"), 1);
});

// A night on the map: under a player's finger, and on the television at a reset.

import assert from "node:assert/strict";
import test from "node:test";
import { firstDawn } from "./evening.js";

function whoIsAt(screen, place) {
  const square = screen.page.locator(".place", {
    has: screen.page.locator(`b:text-is("${place}")`),
  });
  return square.locator(".figure, .here").allTextContents();
}

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function setClock(screen, minute, time) {
  await screen.enter("Time of night", String(minute));
  await screen.sees(time, ".clock");
}

test("the map shows how things stand, until its clock is moved through a night", async (t) => {
  const { hub, anne } = await firstDawn(t);
  hub.types("GM", "loop");
  await anne.tap("Play on");
  await anne.turnTo("Map");
  await anne.sees("Night 1", ".clock");
  assert.deepEqual(await whoIsAt(anne, "The Inn"), ["Anne Roux", "Bruno Fabre"]);

  await setClock(anne, 10, "20:10");
  const [inn, farm] = await Promise.all(
    [/^The Inn/, /^The Farm/].map((name) => middle(anne.button(name, ".town"))),
  );
  const walker = await middle(anne.page.locator(".abroad", { hasText: "Anne Roux" }));
  assert.ok(Math.abs(walker.x - (inn.x + (farm.x - inn.x) / 3)) < 2, "a third of the way");
  assert.ok(Math.abs(walker.y - inn.y) < 2, "on the road");
  await anne.sees("sets out for", ".told");

  for (const time of ["20:30", "21:00", "21:10"]) {
    await anne.field("Time of night").press("PageUp");
    await anne.sees(time, ".clock");
  }
  assert.deepEqual(await whoIsAt(anne, "The Farm"), ["Anne Roux", "Lise"]);
  assert.deepEqual(await whoIsAt(anne, "The Mill"), ["The Miller (dead)"]);
  assert.deepEqual(await middle(anne.button(/^The Farm/, ".town")), farm);
  assert.match(await anne.field("Time of night").getAttribute("aria-valuetext"), /Miller dies/);
  await anne.field("Time of night").press("ArrowLeft");
  await anne.sees("21:09", ".clock");
  assert.deepEqual(await whoIsAt(anne, "The Mill"), ["The Miller"]);

  await anne.tap("Later night");
  await anne.sees("Night 2", ".clock");
  assert.deepEqual(await whoIsAt(anne, "The Farm"), ["Lise"]);
  await anne.tap("Now");
  await anne.sees("Lantern", ".town");
});

test("news does not disturb a drag, even as it lengthens the night", async (t) => {
  const { hub, seatGm } = await firstDawn(t);
  hub.types("GM", "loop", "time 22:00");
  const gm = await seatGm();
  await gm.turnTo("Map");
  const [{ mouse }, slider] = [gm.page, gm.field("Time of night")];
  const { x, y } = await middle(slider);
  await mouse.move(x - 100, y);
  await mouse.down();
  await mouse.move(x, y);
  await gm.sees("21:00", ".clock");
  hub.types("GM", "time 00:00");
  await gm.settled();
  await mouse.move(x + 900, y + 40);
  await gm.sees("22:00", ".clock");
  await mouse.up();
  await gm.page.locator("[type=range][max='240']").waitFor();
  assert.equal(await slider.inputValue(), "120");
});

test("a secret death is on the GM's map alone, and goes with the curtain", async (t) => {
  const { anne, seatGm } = await firstDawn(t);
  const gm = await seatGm();
  for (const screen of [anne, gm]) {
    await screen.turnTo("Map");
    await setClock(screen, 400, "02:40");
  }
  assert.deepEqual(await whoIsAt(anne, "The Church"), ["Bruno Fabre", "Father Hugo"]);
  assert.doesNotMatch(anne.frames.join(), /from the tower/);
  assert.deepEqual(await whoIsAt(gm, "The Church"), ["Bruno Fabre", "Father Hugo (dead)secret"]);
  await gm.sees("falls from the tower", ".told");
  await gm.page.keyboard.press("F2");
  await gm.sees("rings the bell", ".told");
  assert.doesNotMatch(await gm.inDocument(), /from the tower/);
  assert.deepEqual(await whoIsAt(gm, "The Church"), ["Bruno Fabre", "Father Hugo"]);
});

/** Notes each reading of the replay's clock, and whether the log was ever covered. */
function film({ page }) {
  return page.evaluate(() => {
    const seen = (window.seen = { times: [], walked: false, covered: false });
    new MutationObserver(() => {
      const time = document.querySelector("[data-key=rerun] .reading")?.textContent;
      if (!time) return;
      if (time !== seen.times.at(-1)) seen.times.push(time);
      seen.walked ||= Boolean(document.querySelector(".abroad"));
      const { x, y, width, height } = document.getElementById("story").getBoundingClientRect();
      seen.covered ||= !document.elementFromPoint(x + width / 2, y + height / 2).closest("#story");
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}

test("a television replays the night at a reset, beside the log, and not on a reload", async (t) => {
  const { hub, anne, watch } = await firstDawn(t);
  const watcher = await watch();
  await film(watcher);
  hub.types("GM", "loop");
  await watcher.sees("iteration 2", "#recap");
  const { times, ...seen } = await watcher.page.evaluate("seen");
  assert.deepEqual(seen, { walked: true, covered: false });
  assert.ok(times.length > 4 && times[0] < "20:30", times.join());
  assert.equal(times.at(-1), "06:00");
  assert.equal(anne.link.all("panel").filter(({ name }) => name === "night").length, 0);

  await watcher.page.reload();
  await watcher.sees("Anne Roux", ".pcs");
  await watcher.settled();
  assert.equal(await watcher.page.locator("[data-key=rerun]").count(), 0);
});

test("with reduced motion it shows only the ending, and later play puts that away", async (t) => {
  const { hub, watch } = await firstDawn(t);
  const watcher = await watch();
  await watcher.page.emulateMedia({ reducedMotion: "reduce" });
  await watcher.stopLongTimers();
  await film(watcher);
  hub.types("GM", "loop");
  await watcher.sees("Night 1, as it was lived", "#view");
  assert.deepEqual(await whoIsAt(watcher, "The Mill"), ["The Miller (dead)"]);
  hub.types("Bruno", "say Not again");
  await watcher.sees("Not again", "#log");
  await watcher.sees("Anne Roux", ".pcs");
  assert.deepEqual(await watcher.page.evaluate("seen.times"), ["06:00"]);
  assert.equal(await watcher.page.locator("#recap").isVisible(), false);
  assert.doesNotMatch(watcher.frames.join(), /from the tower/);
});

test("a television shows the board from a change of route until the clock moves", async (t) => {
  const { hub, watch } = await firstDawn(t);
  const watcher = await watch();
  hub.types("GM", "loop");
  hub.types("Bruno", "route Bruno: go mill; face loft d6", "say I have the mill");
  await watcher.sees("I have the mill", "#log");
  await watcher.sees("2 of 3 live", ".outlook");
  assert.equal(await watcher.page.locator("#recap").isVisible(), false);
  assert.equal(await watcher.button(/Add a step|Play the routes/).count(), 0);
  assert.ok(await watcher.page.$eval(".board", (one) => one.scrollWidth <= one.clientWidth));
  hub.types("GM", "time 20:05");
  await watcher.sees("The Farm", ".town");
});

// Nobody stands at a television, so all that it shows must fit.

import assert from "node:assert/strict";
import test from "node:test";
import { evening } from "./evening.js";
import { cutOff, syntaxIn } from "./inspection.js";
import { crowdedNight } from "./town.js";

const SIZES = [
  { width: 1280, height: 720 },
  { width: 1920, height: 1080 },
];
const TABS = ["Cards", "Locks", "Timeline", "Map", "Threads", "Fates", "Board", "Table"];

/** Puts the page's clock on by the time that a page is shown. */
function turnPage({ page }) {
  return page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 10_000;
    dispatchEvent(new Event("resize"));
  });
}

/** Checks each page of the view, and that between them they show everything. */
async function readThrough(view, watcher, found) {
  await watcher.settled();
  const folios = await watcher.page.locator(".folio:visible").allTextContents();
  const pages = Math.max(1, ...folios.map((folio) => Number(folio.split(" of ")[1] ?? 1)));
  const unseen = await watcher.page.evaluateHandle(() => [
    ...document.querySelectorAll(".overleaf"),
  ]);
  for (let page = 0; page < pages; page++) {
    const faults = [...(await cutOff(watcher, { mayScroll: false })), ...(await syntaxIn(watcher))];
    found.push(...faults.map((text) => `${view}: ${text}`));
    await turnPage(watcher);
    await unseen.evaluate((all) =>
      all.splice(0, Infinity, ...all.filter((one) => one.matches(".overleaf"))),
    );
  }
  const never = await unseen.evaluate((all) =>
    all.filter((one) => one.checkVisibility()).map((one) => one.textContent),
  );
  found.push(...never.map((text) => `${view} never shows: ${text}`));
  return pages;
}

for (const viewport of SIZES) {
  test(`at ${viewport.width}x${viewport.height}, eight PCs and a large town are never cut off`, async (t) => {
    const { hub, open } = await evening(t, "--pack", "saint-aubrac");
    hub.types("GM", ...crowdedNight());
    const [watcher, found, pages] = [await open({ viewport, reducedMotion: "reduce" }), [], {}];
    await watcher.watch(hub.invitation());
    await watcher.stopLongTimers();
    await watcher.sees("Honoré de la Tour", ".pcs");
    await readThrough("dawn", watcher, found);
    hub.types("GM", "loop");
    await watcher.sees("as it was lived", "#view");
    await readThrough("replay", watcher, found);
    await watcher.tap("Table", "#tabs");
    hub.types("GM", "time 22:00");
    for (const tab of TABS) {
      await watcher.turnTo(tab);
      pages[tab] = await readThrough(tab, watcher, found);
    }
    assert.equal(await watcher.page.locator(".pc:visible:not(.overleaf)").count(), 8);
    hub.types("GM", "face Trouble number 1 d8 as=Anne");
    await watcher.sees(/^d8: \d$/, "#landed");
    const die = await watcher.page.locator("#landed .as-die").boundingBox();
    assert.ok(die.height > viewport.height / 8);
    await readThrough("roll", watcher, found);
    hub.types("GM", "sunrise");
    await watcher.sees("Back to the table", "#recap");
    await readThrough("sunrise", watcher, found);
    assert.ok(pages.Cards > 1);
    assert.deepEqual(found, []);
  });
}

test("its pages turn, and a roll goes, with nobody there", async (t) => {
  const { hub, open } = await evening(t, "--pack", "saint-aubrac");
  const watcher = await open({ viewport: SIZES[0] });
  watcher.context.setDefaultTimeout(60_000);
  await watcher.watch(hub.invitation());
  await watcher.turnTo("Cards");
  await watcher.sees("Page 1 of", "#view");
  hub.types("GM", "roll d20: luck");
  await watcher.sees(/d20/, "#landed");
  await watcher.loses(/d20/, "#landed");
  await watcher.sees("Page 2 of", "#view");
});

// A night with causes: who lives, what is ahead, and what a move would change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, PHONE, TELEVISION } from "./browser.js";
import { evening } from "./evening.js";

const RAID = "is dragged from her bed";
const SECRET = "meets it in the sneezewort";
const LONG_NAME = "Marie-Hippolyte de la Tour d'Auvergne-Lauraguais";

function layTown(hub) {
  hub.types(
    "GM",
    "rule own-dice on",
    "place Farm",
    "npc Lise",
    "npc Father Hugo",
    "thing Shotgun",
    "problem Defend the farm",
    `possibility Lise: ${RAID} time=22:00 at=farm kills=Lise unless=Defend the farm won called=the raid`,
    `secret possibility hugo: ${SECRET} time=23:00 kills=hugo unless=the raid`,
  );
}

const DEFENCE = [
  "give shotgun: anne",
  "face Defend the farm d8: with the shotgun as=anne rolled=7",
];

function event(screen, text) {
  return screen.page.locator("#view .event", { hasText: text });
}

test("many nights and a long name fit a phone, with tonight in sight", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  layTown(hub);
  const nights = Array(6).fill(["time dawn", "loop"]).flat();
  hub.types("GM", `npc ${LONG_NAME}`, "npc Odile", "npc Paul", ...nights, "time 22:30");
  await anne.settled();
  await anne.turnTo("Fates");
  await anne.sees("Tonight, by 22:30, as far as you know: 4 of 5 live", ".tallies");
  await anne.sees("died 22:00", "tr:has-text('Lise') td:last-child");
  assert.equal(await anne.page.locator("thead th").first().innerText(), "Who");
  await anne.tap("Show the 4 with no known death");
  await anne.sees(LONG_NAME, "tbody");

  const box = (selector) => anne.page.locator(selector).last().boundingBox();
  const [tallies, names, tonight] = await Promise.all(
    [".tallies", "tbody th", "thead th"].map(box),
  );
  assert.ok(tallies.y + tallies.height <= tonight.y);
  assert.ok(names.x >= 0 && names.x + names.width <= tonight.x);
  assert.ok(tonight.x + tonight.width <= PHONE.viewport.width);
  const overflowing = await anne.page
    .locator("#view, #tabs button")
    .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
  assert.equal(overflowing, 0);
});

test("ripples are read before a line or a form is sent", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  layTown(hub);
  hub.types("GM", ...DEFENCE, "time dawn", "loop", "give shotgun: anne");
  await anne.tap("Play on");
  await anne.enter("Type a move", "give shotgun: hugo");
  await anne.sees(/in doubt, without Shotgun\.\s+Lise then dies at 22:00/, "#hint");
  await anne.enter("Type a move", "");
  await anne.tap("All moves");
  await anne.touch(anne.page.locator(".move[data-key=give]"));
  await anne.enter("Thing", "Shotgun");
  await anne.enter("To", "Father Hugo");
  await anne.sees("Lise then dies at 22:00", "#sheet");
  assert.deepEqual(await anne.barriers(), []);
  assert.doesNotMatch(hub.types("GM", "log all"), /Shotgun to Father Hugo/);
});

test("a secret event is ahead for the GM alone, and the curtain hides it", async (t) => {
  const { hub, open, seatAnne, seatGm } = await evening(t);
  const [anne, gm, watcher] = [await seatAnne(LAPTOP), await seatGm(), await open(TELEVISION)];
  await watcher.watch(hub.invitation());
  layTown(hub);
  hub.types("GM", ...DEFENCE);
  await gm.sees(/secret set off: Father Hugo/, ".margin .event.private");
  for (const screen of [gm, anne, watcher]) {
    await screen.turnTo("Fates");
    await screen.sees("prevented: Lise", "#view");
  }
  await event(gm, SECRET).click();
  await gm.sees(SECRET, "#sheet");
  await gm.page.keyboard.press("F2");
  await gm.sees(RAID, "#view");
  await gm.settled();
  for (const screen of [gm, anne, watcher]) {
    assert.doesNotMatch(await screen.inDocument(), /sneezewort|set off/);
  }
  assert.doesNotMatch([anne, watcher].flatMap(({ frames }) => frames).join(), /sneezewort/);
  await event(anne, RAID).click();
  await anne.sees("Defend the farm", "#log .answer");
});

test("a won roll stops an event in three taps from the event, or one from the roll", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  await seatAnne();
  const gm = await seatGm(PHONE);
  layTown(hub);
  hub.types("GM", "face Ring the bell d8: a long rope as=anne rolled=8");
  await gm.turnTo("Fates");
  await gm.tap("This saves Lise, 22:00", "#offers");
  await gm.sees("prevented: Lise", "#view");

  await gm.touch(event(gm, SECRET));
  await gm.touch(gm.page.locator("#sheet").getByRole("button", { name: "Ring the bell" }));
  await gm.sees("Father Hugo then lives", "#sheet");
  await gm.tap("A won roll stops this", "#sheet");
  await gm.sees("Father Hugo then lives", "#notice");
  await gm.loses("will die", "#view");
});

test("follow-ups are offered on any tab, and not among the everyday moves", async (t) => {
  const gm = await (await evening(t)).seatGm(PHONE);
  await gm.turnTo("Cards");
  await gm.type("ask Is it cold?");
  await gm.sees("Say why", "#notice .choices");
  await gm.settled();
  await gm.loses("Say why", "#offers");
});

test("a table that is opened again says where it was, on any tab", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  layTown(hub);
  hub.types("GM", "time dawn", "loop", "time 21:00");
  await anne.settled();
  await anne.turnTo("Cards");
  await hub.stop();
  await hub.start();
  await anne.sees(/^Previously: .*21:00.*Lise/, "#banners");
  await anne.tap("OK");
  await anne.loses("Previously", "#banners");
});

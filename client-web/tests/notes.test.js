// Counters, passages and a GM's notes, by pointing.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { evening } from "./evening.js";

test("each tap on a counter counts, on a slow link too", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  hub.types("GM", "count anne: hp 5/5", "secret count anne: doom 3");
  await anne.openMenu();
  await anne.sees("hp 5/5", "#sheet");
  anne.link.lagMs = 300;
  for (let taps = 0; taps < 3; taps++) await anne.button("One less hp").tap();
  await anne.sees("hp 2/5", "#sheet");
  assert.equal(await anne.page.locator("#sheet progress").getAttribute("value"), "2");
  assert.doesNotMatch(await anne.inDocument(), /doom/);
  assert.deepEqual(await anne.barriers(), []);
});

test("a passage keeps its paragraphs, as one entry", async (t) => {
  const anne = await (await evening(t)).seatAnne();
  await anne.findMove("narrate", "Write");
  await anne.page.locator("textarea").pressSequentially("It rained.\n\nThen it stopped.");
  await anne.tap("Write", "#sheet");
  await anne.sees("Then it stopped.", ".of-write .details");
  await anne.sees("It rained.", ".of-write .line");
});

test("a folder of notes is previewed and imported, and its secrets stay with the GM", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm, folder] = [await seatAnne(), await seatGm(), join(hub.home, "People")];
  mkdirSync(folder);
  const padding = "\n".repeat(100_000);
  writeFileSync(join(folder, "Odette.md"), `Keeps the inn.${padding}GM: buries guests`);
  await gm.findMove("obsidian", "Import");
  await gm.field("Or a folder").setInputFiles(folder);
  assert.deepEqual(await gm.barriers(), []);
  await gm.tap("List what it would add", "#sheet");
  await gm.sees("buries guests", "#log");
  await gm.tap(/^Import/, "#moves");
  await gm.sees(/Everybody will see nothing.*Behind the screen/, "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await gm.listCards();
  await gm.sees("Keeps the inn.", "#view");
  await anne.settled();
  assert.doesNotMatch(anne.frames.join(), /Odette|Keeps the inn/);
  await gm.type("publish Odette");
  await gm.tap("Go ahead", "#sheet");
  await anne.listCards();
  await anne.sees("Keeps the inn.", "#view");
  assert.doesNotMatch(anne.frames.join(), /buries/);
});

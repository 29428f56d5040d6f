// Imported cards wait behind the screen, until the GM puts one on the table, or many from a list.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, PHONE } from "./browser.js";
import { evening } from "./evening.js";

const NOTES = {
  "Odette.md": "Keeps the inn.\n\nGM: buries guests",
  "Remy.md": "Mends the nets.",
  "Ysolde.md": "Rings the bell.",
};

/** Anne's phone is on her cards. */
async function imported(t, device, notes = NOTES) {
  const { seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm(device)];
  await anne.listCards();
  const files = Object.entries(notes).map(([name, text]) => ({
    name,
    mimeType: "text/markdown",
    buffer: Buffer.from(`---\ntype: npc\n---\n${text}`),
  }));
  await gm.findMove("obsidian", "Import");
  await gm.field("Files").setInputFiles(files);
  await gm.tap("Import", "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await gm.settled();
  return { anne, gm };
}

const box = (screen, name) => screen.page.getByRole("checkbox", { name, exact: true });

for (const [name, device] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  test(`on a ${name}, the GM ticks two cards of a list, and only those reach the players`, async (t) => {
    const { anne, gm } = await imported(t, device);
    await gm.move("Choose what to publish");
    await gm.sees("Keeps the inn.", "#sheet");
    assert.doesNotMatch(await gm.page.innerText("#sheet"), /buries/);
    assert.ok(await gm.button("Tick a card", "#sheet").isDisabled());
    await gm.touch(box(gm, "Odette"));
    await gm.touch(box(gm, "Remy"));
    assert.deepEqual(await gm.barriers(), []);
    await gm.tap("Publish 2 cards", "#sheet");
    await gm.tap("Not now", "#sheet");
    await anne.settled();
    assert.doesNotMatch(anne.frames.join(), /Odette|Remy|Ysolde/);

    await gm.tap("Publish 2 cards", "#sheet");
    await gm.tap("Go ahead", "#sheet");
    await anne.sees("Keeps the inn.", "#view");
    await anne.sees("Mends the nets.", "#view");
    assert.doesNotMatch(anne.frames.join(), /buries|Ysolde|Rings the bell/);
  });
}

test("one card is published from the card itself, as it comes up", async (t) => {
  const { anne, gm } = await imported(t, LAPTOP);
  await gm.openCard("Odette");
  await gm.tap(/^Publish/, "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await anne.sees("Keeps the inn.", "#view");
  assert.doesNotMatch(anne.frames.join(), /buries|Remy|Ysolde/);
});

test("in a long list the ticks outlast a search and a reload, and the rest can go at once", async (t) => {
  const crowd = Array.from({ length: 70 }, (_, at) => [`Villager ${100 + at}.md`, "Lives here."]);
  const { anne, gm } = await imported(t, LAPTOP, { ...NOTES, ...Object.fromEntries(crowd) });
  await gm.findMove("publish", "Publish");
  await gm.sees("13 more", "#sheet");
  await box(gm, "Odette").check();
  await gm.enter("Find a card to publish", "ysol");
  await box(gm, "Ysolde").check();
  await gm.page.reload();
  await gm.tap("Publish 2 cards", "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await anne.sees("Rings the bell.", "#view");
  assert.doesNotMatch(anne.frames.join(), /Villager|Remy/);

  await gm.type("publish");
  await gm.choose("Publish all");
  await gm.tap("Go ahead", "#sheet");
  await anne.sees("Mends the nets.", "#view");
  assert.doesNotMatch(anne.frames.join(), /buries/);
});

test("the curtain takes the list off the screen, and gives it back with its ticks", async (t) => {
  const { gm } = await imported(t, LAPTOP);
  await gm.type("publish");
  await box(gm, "Remy").check();
  await gm.page.keyboard.press("F2");
  await gm.settled();
  assert.doesNotMatch(await gm.inDocument(), /Remy|Mends the nets/);
  await gm.page.keyboard.press("F2");
  await gm.sees("Mends the nets.", "#sheet");
  assert.ok(await box(gm, "Remy").isChecked());
});

// Saving the story, and the long answers that come in parts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { LAPTOP } from "./browser.js";
import { evening } from "./evening.js";

async function saved(screen, start) {
  const [download] = await Promise.all([screen.page.waitForEvent("download"), start()]);
  return readFileSync(await download.path(), "utf8");
}

test("the saved story is what the table saw, unless more is ticked", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("Bruno", "pc Bruno Roche");
  hub.types("GM", "note trust nobody", "whisper Bruno: brimstone", "secret bruno: wolfsbane");
  const gm = await seatGm();
  const found = (story) =>
    ["Roche", "trust nobody", "brimstone", "wolfsbane"].filter((words) => story.includes(words));
  const saveWith = async (...ticked) => {
    await gm.openMenu();
    await gm.tap("Save the story", "#sheet");
    for (const label of ticked) await gm.field(label).check();
    return found(await saved(gm, () => gm.tap("Save", "#sheet")));
  };
  hub.types("GM", "sunrise");
  assert.deepEqual(found(await saved(gm, () => gm.move("Save the story"))), ["Roche"]);
  assert.deepEqual(await saveWith(), ["Roche"]);
  assert.deepEqual(await saveWith("My own notes and whispers"), [
    "Roche",
    "trust nobody",
    "brimstone",
  ]);
  assert.deepEqual(await saveWith("The GM's secrets"), ["Roche", "wolfsbane"]);
});

test("a long log and a long export from the hub arrive whole", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const said = Array.from({ length: 600 }, (_, at) => `line ${at}.`);
  hub.types("GM", ...said.map((line) => `say ${line} ${"and so on ".repeat(30)}`));
  const anne = await seatAnne(LAPTOP);
  const story = await saved(anne, () => anne.type("export md log=yes"));
  assert.deepEqual(story.match(/line \d+\./g), said);
  await anne.type("log all");
  await anne.settled();
  assert.deepEqual((await anne.page.innerText(".of-answer >> nth=-1")).match(/line \d+\./g), said);
  assert.ok(anne.link.received.some(({ type }) => type === "part"));
});

test("parts are joined in order, and those of a link that dropped are not kept", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne();
  const { link } = anne;
  const answer = link.withhold("done");
  await anne.type("export md");
  link.deliver({ type: "part", id: (await answer).id, content: "stale " });
  await link.cut();
  link.rewrite = (update) => {
    if (update.type === "part") return [];
    if (update.effect?.do !== "save") return [update];
    const part = (content) => ({ type: "part", id: update.id, content });
    const done = { ...update, effect: { ...update.effect, content: "three" } };
    return [part("one "), part(undefined), part("two "), done];
  };
  assert.equal(await saved(anne, () => link.mend()), "one two three");
  assert.equal(link.all("hello").at(-1).lean, true);
});

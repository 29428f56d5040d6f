import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, LINE, TELEVISION } from "./browser.js";
import { evening } from "./evening.js";

const SLIP = "fact hugo: is the werewolf";

async function assertClean(screen, words = /the werewolf/) {
  await screen.settled();
  assert.doesNotMatch((await screen.inDocument()) + (await screen.inStorage()), words);
}

test("a retraction takes its words off every screen, and out of its author's history", async (t) => {
  const { hub, open, seatAnne, seatGm } = await evening(t);
  hub.types("GM", "npc Father Hugo");
  const [anne, gm, watcher] = [await seatAnne(), await seatGm(), await open(TELEVISION)];
  await watcher.watch(hub.invitation());
  await anne.listCards();
  await gm.type(SLIP);
  await anne.sees("is the werewolf", "#notice");
  await anne.type("find werewolf");
  await anne.sees("is the werewolf", "#sheet");

  await gm.tap("Something else", "#entry");
  await gm.tap("Undo, and erase its words", "#sheet");
  await gm.tap("Retract", "#sheet");
  await gm.sees(/retract/, "#log");
  await watcher.sees(/retract/, "#watching");
  await anne.sees(/retract/, "#notice");
  await gm.field(LINE).press("ArrowUp");
  for (const screen of [anne, gm, watcher]) await assertClean(screen);
  await anne.field(LINE).press("ArrowUp");
  assert.equal(await anne.line(), "find werewolf");
});

test("a retraction keeps what somebody else wrote in a form, but not what the hub put there", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  hub.types("GM", "npc Hugo the werewolf");
  await anne.openCard("Hugo the werewolf");
  await anne.onCard("Add a fact");
  await anne.enter("Fact", "a long thought");
  hub.types("GM", "retract");
  await anne.sees(/retract/, "#log");
  await assertClean(anne);
  assert.equal(
    await anne.page.getByRole("textbox", { name: "Fact" }).inputValue(),
    "a long thought",
  );
});

for (const [missed, count] of [
  ["a retraction", 0],
  ["too much to tell", 150],
]) {
  test(`a screen that missed ${missed} drops the words when it is back`, async (t) => {
    const { hub, seatAnne } = await evening(t);
    const anne = await seatAnne();
    await anne.listCards();
    hub.types("GM", "npc Father Hugo", SLIP);
    await anne.sees("is the werewolf", "#notice");
    await anne.link.cut();
    hub.types("GM", "retract", ...Array.from({ length: count }, (_, at) => `ooc line ${at}`));
    await anne.link.mend();
    await assertClean(anne);
  });
}

test("a retraction takes its words out of the recap, and leaves the invitation up", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm()];
  hub.types("Bruno", "plan shoot the werewolf");
  hub.types("GM", "loop");
  await anne.sees("shoot the werewolf", ".entry.of-loop");
  await gm.type("invite");
  await gm.sees("Scan to join", "#sheet");
  hub.types("GM", "retract", "retract Bruno");
  await anne.sees(/retract/, "#log");
  for (const screen of [anne, gm]) await assertClean(screen);
  assert.match(await gm.page.innerText("body"), /^Scan to join/);
});

test("a long answer that a retraction overtakes is asked for again", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "npc Father Hugo", SLIP);
  const anne = await seatAnne(LAPTOP);
  const answer = anne.link.withhold("done");
  await anne.type("log all");
  const { id, lines } = await answer;
  anne.link.deliver({ type: "part", id, lines });
  hub.types("GM", "retract");
  await anne.sees(/retract/, "#log");
  await anne.loses("is the werewolf", "#log");
  anne.link.deliver({ type: "done", id });
  await anne.sees("Father Hugo", "#log .of-answer");
  await assertClean(anne);
});

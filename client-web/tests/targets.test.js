// An act lands on the roll, answer, scene and night that it was meant for, or nowhere.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, LINE } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

/** Anne's page, at a table where Bruno and Carla have PCs and the tests choose the dice. */
async function threeAtTheGate(t) {
  const table = await evening(t);
  table.hub.types("GM", "rule own-dice on", "problem The gate", "problem The mill");
  table.hub.types("Bruno", "pc Bruno Roche: quarryman, a bad knee, brother Émile");
  table.hub.types("Carla", "pc Carla Petit");
  return { ...table, anne: await table.seatAnne() };
}

test("a trait's button names its roll, and asks which when there are several", async (t) => {
  const { hub, anne } = await threeAtTheGate(t);
  await anne.type("face gate d8 rolled=2");
  await anne.openMenu();
  await anne.button(/^midwife .*d8.*The gate/).waitFor();
  hub.types("Bruno", "face mill d6 rolled=1");
  await anne.tap("midwife choose a roll");
  await anne.tap(/Bruno.*d6.*The mill/, "#sheet");
  await anne.sees(/midwife.*d6: \d/s, "#log .of-trait");
  assert.doesNotMatch(await anne.page.innerText("#log .of-trait"), /d8/);
});

test("a trait cannot be spent on a roll that it could not better", async (t) => {
  const { anne } = await threeAtTheGate(t);
  await anne.type("face gate d4 rolled=4");
  await anne.sees("d4: 4", "#log");
  await anne.settled();
  await anne.openMenu();
  await anne.sees("midwife", ".party");
  assert.equal(await anne.button(/midwife/).count(), 0);
});

test("a trait that a dropped link held does not land on another's roll", async (t) => {
  const { hub, anne } = await threeAtTheGate(t);
  hub.types("Bruno", "face mill d6 rolled=1");
  await anne.sees("d6: 1", "#log");
  await anne.link.cut();
  await anne.openMenu();
  await anne.tap(/^midwife/, "#sheet");
  hub.types("Bruno", "keep");
  hub.types("Carla", "face gate d6 rolled=1");
  await anne.link.mend();
  assert.equal(await anne.page.locator("#log .of-trait").count(), 0);
  await anne.sees(/roll/, "#notice.refusal");
});

test("moves that a dropped link held do not land in the next night, and come back", async (t) => {
  const { hub, anne } = await threeAtTheGate(t);
  await anne.link.cut();
  await anne.type("face gate d6: a crowbar");
  await anne.type("face mill d6: a torch");
  hub.types("GM", "loop");
  await anne.link.mend();
  assert.equal(timesLogged(hub, "faces"), 0);
  await anne.sees(/night/, "#notice.refusal");
  await anne.sees(/a torch.*night/, "#banners");
  assert.equal(await anne.line(), "face gate d6: a crowbar");
  await anne.tap("Send");
  await anne.sees("a crowbar", "#log");
});

test("a form that outlives its night is refused, and can be used for the next", async (t) => {
  const { hub, anne } = await threeAtTheGate(t);
  await anne.move("Try something risky");
  await anne.tap(/The gate/, "#sheet");
  await anne.enter("What you bring", "a crowbar");
  hub.types("GM", "loop");
  await anne.sees(/night/, "#sheet .outcome");
  await anne.tap("Try something risky", "#sheet");
  await anne.sees(/night/, "#sheet .as-warning");
  assert.equal(timesLogged(hub, "faces"), 0);
  await anne.tap("Use it for what is in play now");
  await anne.choose(/^Roll .*\(d4\)/);
  await anne.sees("a crowbar", "#log");
});

test("a reason goes to the answer that it was offered for, though somebody has asked since", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  await anne.type("ask Is the gate locked?");
  await anne.move("Say why");
  await anne.page.locator("#sheet form input").first().fill("the warden lost the key");
  hub.types("Bruno", "ask Is the moon up?");
  await anne.page.reload();
  await anne.tap("Say why", "#sheet");
  await anne.sees("the warden lost the key", "#log");
  const answers = hub.types("GM", "answers").split(/(?=Is the )/);
  assert.match(
    answers.find((answer) => answer.includes("the warden")),
    /^Is the gate locked/,
  );
});

test("an offer in the line keeps its target through hints and a question, until it is cleared", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "secret npc The Pedlar");
  const gm = await seatGm();
  const { link } = gm;
  const offers = [{ label: "show him", line: "reveal pedlar", target: "offered" }];
  link.rewrite = (update) => [update.type === "hint" ? { ...update, offers } : update];
  await gm.enter(LINE, "reveal");
  await gm.choose("Show him", "#hint");
  await gm.settled();
  assert.equal(link.all("typing").findLast(({ line }) => line).target, "offered");

  link.rewrite = (update) => {
    const isFirst = link.all("play").length === 1 && update.id;
    return [isFirst ? { type: "confirm", id: update.id, text: "Show him?" } : update];
  };
  await gm.tap("Send");
  await gm.tap("Go ahead");
  await gm.settled();
  await gm.enter(LINE, "");
  await gm.type("say hello");
  await gm.sees("hello", "#log");
  const status = JSON.parse(link.received.find(({ type }) => type === "welcome").basis.status);
  assert.deepEqual(
    link.all("play").map(({ target }) => target),
    ["offered", "offered", status.target],
  );
});

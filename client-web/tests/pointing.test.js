// Whole scenes with no typed command. In each, one link lags and two people act at once.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP } from "./browser.js";
import { evening, timesLogged } from "./evening.js";
import { faultsOf } from "./inspection.js";

const LAG_MS = 250;
const TRAITS = {
  Anne: "midwife, hobby: chess, keeps bees",
  Bruno: "quarryman, hobby: chess, a loud voice",
};

/** Anne and Bruno on phones, each with a PC. Bruno's link lags. */
async function twoPhones({ hub, open }) {
  const url = hub.invitation();
  const arrive = async (name) => {
    const phone = await open();
    if (name === "Bruno") phone.link.lagMs = LAG_MS;
    await phone.join(url, name);
    await phone.move("Make your character");
    await phone.fillIn({ Name: name, Traits: TRAITS[name] }, "Make your character");
    await phone.sees(TRAITS[name].split(", ")[2], "#log");
    return phone;
  };
  return Promise.all(["Anne", "Bruno"].map(arrive));
}

async function looksRight(view, ...screens) {
  for (const [at, screen] of screens.entries()) {
    await screen.settled();
    assert.deepEqual(await faultsOf(`${view} (${at})`, screen), []);
  }
}

function assertNothingWasTyped(...screens) {
  const plays = screens.flatMap(({ link }) => link.all("play"));
  assert.ok(plays.length > screens.length);
  assert.deepEqual(
    plays.filter(({ pointed }) => !pointed),
    [],
  );
}

test("a first night, with a GM on a laptop and two phones", async (t) => {
  const table = await evening(t, "--pack", "saint-aubrac");
  const { hub, open } = table;
  const gm = await open(LAPTOP);
  await gm.visit(await hub.hostsLink(await open(LAPTOP)));
  await gm.sees("Who knows which secret", ".screen");
  assert.doesNotMatch(gm.page.url(), /pass/);
  const [anne, bruno] = await twoPhones(table);

  const place = (name) => gm.button(name, ".live-map");
  await gm.tap("Move somebody");
  await gm.button("Move Anne").dragTo(place(/^The Mill/));
  await gm.choose("Put there now");
  await anne.sees("The Mill", "#scene");
  await bruno.turnTo("Town");
  await bruno.tap(/^The Square/, ".live-map");
  await bruno.choose("Go there");
  await gm.sees(/Bruno.*The Square/, "#log");

  await gm.move(/^Move the clock to/);
  await gm.openMenu();
  await gm.tap(/^Bruno/, "#sheet .unfolding");
  await gm.choose("Whisper");
  await gm.fillIn({ Whisper: "something moves under the arch" }, "Whisper");
  await bruno.sees("under the arch", "#waiting");
  await bruno.page.reload();
  await bruno.sees("under the arch", "#waiting");
  await looksRight("a whisper", gm, bruno);
  await bruno.tap("Put away", "#waiting");
  await bruno.turnTo("Now");

  for (const Name of ["Wolf at the mill", "The rotten plank"]) {
    await gm.move("Set a problem");
    await gm.page.locator("#sheet form input").first().fill(Name);
    await gm.tap("Set a problem", "#sheet");
    await gm.sees(Name, "#log");
  }
  const face = async (phone, problem) => {
    await phone.move("Try something risky");
    await phone.tap(problem, "#sheet");
    await phone.choose(/^Roll .*\(d8\)/);
    await phone.sees(/d8: \d/, "#waiting .of-roll");
  };
  await Promise.all([face(anne, /^Wolf at the mill/), face(bruno, /^The rotten plank/)]);
  // The seeded dice show 1 and then 7, to whoever comes first.
  const isAnneLow = (await anne.page.innerText("#waiting .matter")).includes("d8: 1");
  const [low, high] = isAnneLow ? [anne, bruno] : [bruno, anne];
  await low.turnTo("Night");
  await low.touch(low.page.locator("#waiting .pick"));
  await looksRight("two rolls", gm, anne, bruno);
  await Promise.all([low.choose("Reroll the d8: hobby: chess"), high.move("Keep it")]);
  await gm.sees(/spends hobby: chess/, "#log");
  await high.page.locator("#waiting .matter.of-roll").waitFor({ state: "detached" });
  await gm.touch(gm.page.locator("#waiting .pick"));
  await gm.choose("Say what happens");
  await gm.fillIn({ "What happens": "it drags her under the wheel" }, "Say what happens");
  await low.page.locator("#waiting .of-roll").waitFor({ state: "detached" });
  await low.turnTo("Now");

  for (const name of ["Anne", "Bruno"]) {
    await gm.move("Record a death");
    await gm.tap(new RegExp(`^${name}`), "#sheet");
    await gm.fillIn({ How: "the wolves" }, "Record a death");
    await gm.settled();
  }
  await gm.move("Start the night again");
  for (const screen of [gm, anne, bruno]) await screen.sees(/night 2/i, ".chapter");
  await looksRight("the reset", gm, anne, bruno);
  assert.deepEqual(
    ["Anne faces", "Bruno faces", "spends"].map((text) => timesLogged(hub, text)),
    [1, 1, 1],
  );
  assertNothingWasTyped(gm, anne, bruno);
});

async function sceneOnTheQuay(table) {
  const [anne, bruno] = await twoPhones(table);
  await anne.move("Start a thread");
  await anne.fillIn({ Name: "Who cut the mooring" }, "Start a thread");
  return [anne, bruno];
}

async function startScene(holder, other) {
  await holder.turnTo("Threads");
  await holder.choose("Start a scene", "#view");
  await holder.touch(holder.field("Thread"));
  await holder.tap(/^Who cut the mooring/, "#sheet");
  await holder.fillIn({ Title: "Fog on the quay" }, "Start a scene");
  await other.sees("Fog on the quay", "#scene");
}

test("a scene with a twist, asked from each tab", async (t) => {
  const table = await evening(t, "--pack", "crge", "--no-gm");
  table.hub.types("GM", "rule own-dice on", "npc The Harbourmaster", "place The Quay");
  const [anne, bruno] = await sceneOnTheQuay(table);
  await startScene(bruno, anne);
  const tabs = ["Now", "Town", "Threads"];
  const questions = ["Is there a sail?", "Does the bell ring?", "Has anybody drowned?"];
  for (const [at, tab] of tabs.entries()) {
    await bruno.turnTo(tab);
    await bruno.move("Ask the oracle");
    await bruno.enter("Question", questions[at]);
    // A real die, which shows what the Loom takes for "and unexpectedly".
    await bruno.page.locator("#sheet summary").click();
    await bruno.page
      .locator("#sheet")
      .getByLabel(/^Real d(?!20)/)
      .fill("100");
    await bruno.enter("Real d20", ["3", "4", "15"][at]);
    await anne.tap("Something else", "#entry");
    await anne.tap("Say something", "#sheet");
    await bruno.settled();
    await Promise.all([
      bruno.page.locator("#sheet .primary").tap(),
      anne.fillIn({ Words: `Ahoy ${at}!` }, "Say"),
    ]);
    await bruno.sees("Twist", "#waiting .of-twist");
    await bruno.page.reload();
    for (const other of tabs) {
      await bruno.turnTo(other);
      await bruno.sees("Twist", "#waiting .of-twist");
    }
    await looksRight(`a twist from ${tab}`, bruno);
    await bruno.touch(bruno.page.locator("#waiting .pick"));
    await bruno.sees(questions[at], "#sheet");
    await bruno.touch(bruno.page.locator("#sheet .of-twist .offer").first());
    if (at === 1) await bruno.fillIn({ Fact: "takes bribes" }, "It is The Harbourmaster");
    await bruno.loses("Twist", "#waiting");
  }
  await bruno.turnTo("Threads");
  await bruno.choose("Fade out", "#view");
  await bruno.sees("end a thread", "#waiting");
  await looksRight("a review", bruno);
  await bruno.move("Resolve Who cut the mooring");
  await anne.sees(/resolves/, "#log");
  assert.deepEqual(
    ["Ahoy", "takes bribes"].map((text) => timesLogged(table.hub, text)),
    [3, 1],
  );
  assertNothingWasTyped(anne, bruno);
});

test("a Tapestry scene with an objection", async (t) => {
  const table = await evening(t, "--pack", "crge", "--no-gm");
  table.hub.types("GM", "rule tapestry on");
  const [anne, bruno] = await sceneOnTheQuay(table);
  await startScene(anne, bruno);
  await anne.choose("Set a deadline", "#view");
  await anne.fillIn({ "Minutes from now": "5" }, "Set a deadline");
  await bruno.sees(/^4:5\d left/, "#waiting");
  await bruno.loses(await bruno.page.innerText(".countdown"), "#waiting");
  await looksRight("a deadline", anne, bruno);

  await bruno.move("Object");
  await anne.tap("Something else", "#entry");
  await anne.tap("Say something", "#sheet");
  await Promise.all([
    bruno.fillIn({ Why: "I still want to search the hold" }, "Object"),
    anne.fillIn({ Words: "Time to go." }, "Say"),
  ]);
  await anne.sees("search the hold", "#waiting");
  await anne.page.reload();
  await anne.listCards();
  await anne.sees("search the hold", "#waiting");
  await looksRight("an objection", anne, bruno);

  await bruno.move("Withdraw it");
  await anne.loses("search the hold", "#waiting");
  await anne.turnTo("Threads");
  await anne.choose("Done here", "#view");
  await anne.settled();
  await anne.move("Fade out");
  await bruno.loses("Fog on the quay", "#scene");
  await anne.sees("end a thread", "#waiting");
  assert.equal(timesLogged(table.hub, "search the hold"), 1);
  assertNothingWasTyped(anne, bruno);
});

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { LAPTOP, LINE, MOVED_HOST } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

test("when the hub is killed and restarted the page recovers, keeps the typing, and acts once", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate", "time 21:00");
  const anne = await seatAnne();
  await anne.listLocks();
  await hub.kill();
  await anne.sees("out of reach", "#banners");
  await anne.choose(/^Roll .*\(d4\)/, "body");
  await anne.type("say only once");
  await anne.button(/^Roll .*\(d4\)/).press("Enter");
  await anne.sees("2 to send", "#banners");
  await anne.enter(LINE, "say half a thou");
  await hub.start();
  await anne.loses("out of reach", "#banners");
  await anne.settled();
  assert.equal(await anne.line(), "say half a thou");
  assert.deepEqual(
    ["only once", "faces The gate"].map((text) => timesLogged(hub, text)),
    [1, 1],
  );
});

test("a panel, a card and a form each say so while the hub is out of reach", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate", "time 21:00");
  const anne = await seatAnne();
  await hub.kill();
  await anne.sees("out of reach", "#banners");
  await anne.openCard("Anne Duval");
  await anne.sees("when the table is back", "#sheet");
  await anne.tap("Close");
  await anne.tap(/^Night/, "#tabs");
  await anne.sees("when the table is back", "#view");
  await anne.tap("Something else", "#entry");
  await anne.tap("Say something", "#sheet");
  await anne.sees("out of reach", "#sheet");
  await hub.start();
  await anne.loses("out of reach", "#sheet");
  await anne.sees("Locks", "#view");
});

test("an act whose answer was lost is sent again after a reload, and acts once", async (t) => {
  const { hub, open } = await evening(t);
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  const wasDone = anne.link.withhold("done");
  await anne.type("roll d20: luck");
  await wasDone;
  await anne.page.reload();
  await anne.seated();
  await anne.type("ooc back again");
  await anne.sees("back again", "#log");
  const ids = anne.link.all("play").map(({ id }) => id);
  assert.equal(ids.length, 3);
  assert.deepEqual(ids[1], ids[0]);
  assert.equal(timesLogged(hub, "luck"), 1);
});

test("a link that goes silent without closing is noticed", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  hub.process.kill("SIGSTOP");
  await anne.type("say into the silence");
  await anne.sees("out of reach", "#banners");
  hub.process.kill("SIGCONT");
  await anne.sees("into the silence", "#log");
  assert.equal(timesLogged(hub, "into the silence"), 1);
});

test("a reload keeps the seat, the line and a half-filled form, and a new tab the seat", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.move("Add a person");
  await anne.enter("Name", "Widow Marc");
  await anne.page.reload();
  assert.equal(await anne.field("Name").inputValue(), "Widow Marc");
  await anne.tap("Close");
  await anne.enter(LINE, "say half a thou");
  await anne.page.reload();
  await anne.seated();
  assert.equal(await anne.line(), "say half a thou");
  const url = anne.page.url();
  await anne.newTab();
  await anne.visit(url);
  await anne.sees("Anne Duval", "#log");
});

test("at a new address a player picks their name, and the host admits them with one key", async (t) => {
  const { hub, open, seatAnne } = await evening(t);
  const anne = await seatAnne();
  const gm = await open(LAPTOP);
  await gm.joinWithKey(hub);
  await anne.visit(hub.invitation(), MOVED_HOST);
  await anne.tap("Anne");
  await anne.sees("wait for the host", "#door");
  await gm.sees(/^Admit/, "#banners");
  await gm.page.keyboard.press("F4");
  await anne.sees("Anne Duval", "#log");
});

test("another table at the same address is sent nothing that was meant for the first", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await hub.kill();
  await anne.type("say meant for the first");
  const firstCode = hub.code;
  await hub.start("second.garou");
  await anne.enter("Table code", hub.code);
  await anne.enter("Your name", "Anne");
  await anne.tap("Take a seat");
  await anne.type("say meant for the second");
  await anne.sees("meant for the second", "#log");
  assert.equal(timesLogged(hub, "meant for the first"), 0);
  const helloToTheSecond = anne.link.all("hello").slice(-2);
  assert.deepEqual(
    helloToTheSecond.map(({ code, token }) => [code === firstCode, token]),
    [
      [false, undefined],
      [false, undefined],
    ],
  );
});

test("a wrong key says so, and the door leads back to the code", async (t) => {
  const { hub, open } = await evening(t);
  const anne = await open();
  await anne.visit(`http://${hub.address}/`);
  await anne.tap("I am the host");
  await anne.enter("Host's key", hub.code);
  await anne.tap("Take a seat");
  await anne.sees("not this table's key", "#door");
  await anne.tap("I am a player");
  await anne.enter("Table code", hub.code);
  await anne.enter("Your name", "Anne");
  await anne.tap("Take a seat");
  await anne.sees("Make your character", "#moves");
});

test("a wrong code, a kick and leaving each end at the door, with the reason", async (t) => {
  const { hub, open } = await evening(t);
  const anne = await open();
  await anne.visit(`http://${hub.address}/#code=WRONG-1`);
  await anne.sees("not this table's code", "#door");
  await anne.enter("Table code", hub.code.toLowerCase());
  await anne.enter("Your name", "Anne");
  await anne.tap("Take a seat");
  await anne.type("quit");
  await anne.sees("You have left", "#door");
  await anne.page.reload();
  await anne.tap("Anne");
  await anne.seated();
  hub.types("GM", "kick Anne");
  await anne.sees("The host removed you", "#door");
});

test("when the table goes back to a backup, everybody is told and sees what is there", async (t) => {
  const { hub, open, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await hub.stop();
  copyFileSync(join(hub.home, "table.garou"), join(hub.home, "backup.garou"));
  await hub.start();
  const bruno = await open();
  await bruno.join(hub.invitation(), "Bruno");
  hub.types("GM", "npc The Latecomer", "loop");
  await anne.sees(/night 2/i, ".chapter");
  await hub.stop();
  await hub.start("backup.garou");

  await anne.sees(/went back/, "#banners");
  await bruno.sees(/went back/, "#door");
  hub.types("GM", "say after the fall");
  await anne.sees("after the fall", "#log");
  await anne.sees(/went back/, "#banners");
  assert.doesNotMatch(await anne.inDocument(), /Latecomer|night 2/i);
});

test("what the released page stored still opens the seat, with its line and its unsent move", async (t) => {
  const { hub, open, seatAnne } = await evening(t);
  const { received } = (await seatAnne()).link;
  const [{ id }, { seat, token }] = ["table", "welcome"].map((wanted) =>
    received.find(({ type }) => type === wanted),
  );
  const unsent = { id: { client: "1-2-3-4", count: 1 }, play: { line: "say still here" } };
  const tab = { table: id, seat, line: "say half a thou", unanswered: [unsent] };
  const anne = await open();
  await anne.context.addInitScript(
    ([kept, seats]) => {
      sessionStorage.setItem("garou", JSON.stringify(kept));
      localStorage.setItem(`garou:${kept.table}`, JSON.stringify(seats));
    },
    [tab, [{ seat, name: "Anne", token, gm: false }]],
  );
  await anne.visit(`http://${hub.address}/`);
  await anne.sees("still here", "#log");
  assert.equal(await anne.line(), "say half a thou");
});

test("another copy of the table is named as one until the player has seen, and a restart is not", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  const comeBackAt = async (file) => {
    await anne.sees("out of reach", "#banners");
    await hub.start(file);
    await anne.loses("out of reach", "#banners");
    await anne.settled();
  };
  await hub.stop();
  copyFileSync(join(hub.home, "table.garou"), join(hub.home, "twin.garou"));
  await comeBackAt("table.garou");
  assert.doesNotMatch(await anne.page.innerText("#banners"), /another copy/);

  await hub.stop();
  await comeBackAt("twin.garou");
  await anne.sees("another copy", "#banners");
  await anne.page.reload();
  await anne.sees("another copy", "#banners");
  await anne.tap("OK", ".banner.copy");
  await anne.loses("another copy", "#banners");

  await anne.newTab();
  await hub.stop();
  await hub.start("table.garou");
  await anne.visit(`http://${hub.address}/`);
  await anne.sees("another copy", "#banners");
});

test("moves that a closed tab had not got through are sent by the next, and each acts once", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  const wasDone = anne.link.withhold("done");
  await anne.type("say never answered");
  await wasDone;
  await anne.link.cut();
  await anne.type("say never sent");
  await anne.newTab();
  await anne.visit(`http://${hub.address}/`);
  await anne.sees("never sent", "#log");
  await anne.settled();
  assert.deepEqual(
    ["never answered", "never sent"].map((text) => timesLogged(hub, text)),
    [1, 1],
  );
  assert.doesNotMatch(await anne.inStorage(), /never/);
});

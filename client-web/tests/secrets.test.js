import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, LINE, TELEVISION } from "./browser.js";
import { evening } from "./evening.js";

const SECRETS = /festering|Pedlar|wolfsbane|Lair|eavesdropper|brimstone|shifty/;
const TOWN = [
  "npc Father Hugo",
  "place The Mill",
  "wolf Scarred-Snout",
  "identity scarred: hugo",
  "secret hugo: hides a festering bite",
  "secret npc The Pedlar: carries wolfsbane",
  "secret place The Lair",
  "secret map lair: north of mill",
  "secret roll 2d6: eavesdropper",
  "secret possibility pedlar: brews wolfsbane time=21:00 at=lair kills=pedlar",
];

async function readEverything(screen) {
  if (await screen.page.locator("#watching").count()) await screen.tap(/^Browse/);
  await screen.turnTo("Night");
  await screen.tap("Replay");
  await screen.enter("Time of night", "90");
  await screen.sees("21:30", ".replay-clock");
  await screen.openCard("Father Hugo");
  await screen.tap("Close");
  await screen.page.reload();
  await screen.seated();
  await screen.settled();
}

test("no secret is in any frame that a player or a watcher receives, and all are in the GM's", async (t) => {
  const { hub, open, seatAnne } = await evening(t);
  const [anne, watcher, gm] = [await seatAnne(), await open(TELEVISION), await open(LAPTOP)];
  await watcher.watch(hub.invitation());
  await gm.joinWithKey(hub);
  hub.types("Bruno", "ooc hello");
  hub.types(
    "GM",
    ...TOWN,
    "whisper Bruno: you smell brimstone",
    "note hugo: shifty",
    "route anne: go mill",
    "time 22:00",
    "say all set",
  );
  await anne.enter(LINE, "show ");
  await anne.sees("Father Hugo", "#completions");
  await anne.enter(LINE, "");
  for (const screen of [anne, watcher, gm]) await readEverything(screen);
  await anne.turnTo("Night");
  await anne.tap("Plan a step for Anne Duval");
  await anne.sees("Wait until", "#sheet");

  for (const { frames } of [anne, watcher]) {
    assert.match(frames.join(), /all set/);
    assert.doesNotMatch(frames.join(), SECRETS);
    assert.ok(!frames.join().includes(hub.key));
  }
  for (const secret of SECRETS.source.split("|"))
    assert.ok(gm.frames.join().includes(secret), secret);
  const stored = await gm.inStorage();
  assert.match(stored, /token/);
  assert.ok(![stored, ...gm.requests].join().includes(hub.key));
  assert.equal(await watcher.field(LINE).isVisible(), false);
});

test("a card named with HTML stays text", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const name = "<img src=x onerror=alert(1)><marquee>&amp;";
  const anne = await seatAnne(LAPTOP);
  hub.types(
    "GM",
    `place ${name}: <script>alert(2)</script>`,
    "move anne: img",
    "time 21:00",
    `problem ${name}`,
  );
  await anne.sees(name, "#log");
  await anne.turnTo("Town");
  await anne.sees(name, ".listing");
  await anne.sees("<img", ".live-map");
  await anne.listLocks();
  await anne.sees(name, "#view .item");
  await anne.tap("Hour by hour");
  await anne.tap("Plan a step for Anne Duval");
  await anne.choose("New d6");
  await anne.sees(name, ".so-far");
  await anne.tap("Done");
  await anne.sees(name, ".steps");
  await anne.enter(LINE, "show im");
  await anne.sees(name, "#completions");
  await anne.page.keyboard.press("Enter");
  await anne.sees("<script>alert(2)</script>", "#sheet");
  assert.equal(await anne.page.locator("body :is(img, marquee, script)").count(), 0);
});

test("the GM is told who will see an act, and a reveal asks once", async (t) => {
  const { hub, open } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await open(LAPTOP);
  await gm.joinWithKey(hub);
  await gm.move("Add a person");
  await gm.enter("Name", "The Stranger");
  await gm.sees("Seen by: everyone", "#sheet");
  await gm.field("Keep it secret").check();
  await gm.sees("Seen by: only you", "#sheet");
  await gm.tap("Add a person", "#sheet");
  await gm.type("reveal stranger");
  await gm.tap("Not now");
  assert.doesNotMatch(hub.types("Bruno", "cards"), /Stranger/);
  await gm.tap("Send");
  await gm.tap("Go ahead");
  await gm.sees(/reveals.*The Stranger/, "#log");
  assert.match(hub.types("Bruno", "cards"), /Stranger/);
});

test("the curtain hides secrets and typing at once, even while the hub is down", async (t) => {
  const { hub, open } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await open(LAPTOP);
  await gm.joinWithKey(hub);
  await gm.sees("wolfsbane", "#log");
  await gm.enter(LINE, "secret hugo: keeps the key");
  await hub.kill();
  await gm.page.keyboard.press("F2");
  assert.doesNotMatch(await gm.page.innerText("body"), SECRETS);
  assert.doesNotMatch(await gm.inDocument(), /keeps the key/);

  await hub.start();
  await gm.sees("Father Hugo", "#log");
  assert.doesNotMatch(await gm.page.textContent("body"), SECRETS);
  await gm.tap("Lift it");
  await gm.sees("wolfsbane", "#log");
  assert.equal(await gm.page.inputValue("#line"), "secret hugo: keeps the key");
  await gm.type("curtain");
  await gm.loses("wolfsbane", "#room");
  await gm.sees("The curtain is drawn", "#banners");
});

test("a form that was asked for just before the curtain fell does not open in front of it", async (t) => {
  const { hub, open } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await open(LAPTOP);
  await gm.joinWithKey(hub);
  await gm.openCard("The Pedlar");
  await gm.settled();
  await gm.tap("Something else", "#sheet");
  hub.process.kill("SIGSTOP");
  await gm.choose("Add a fact");
  await gm.page.keyboard.press("F2");
  hub.process.kill("SIGCONT");
  await gm.settled();
  assert.equal(await gm.page.locator("#sheet").isVisible(), false);
});

test("a GM's seat that is opened in a new tab starts behind the curtain", async (t) => {
  const { hub, open } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await open(LAPTOP);
  await gm.joinWithKey(hub);
  await gm.sees("wolfsbane", "#log");
  await gm.newTab();
  gm.frames = [];
  await gm.visit(`http://${hub.address}/`);
  await gm.sees("The curtain is drawn", "#banners");
  await gm.sees("Father Hugo", "#log");
  assert.doesNotMatch(gm.frames.join(), SECRETS);
});

test("a hidden card and a public one of the same name each have their own buttons", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "secret npc The Pedlar");
  hub.types("Bruno", "npc The Pedlar");
  const gm = await seatGm();
  await gm.listCards();
  await gm.touch(gm.page.locator(".listed:not(.private)"));
  await gm.sees("Move them", "#sheet");
  await gm.tap("Close");
  await gm.link.cut();
  await gm.touch(gm.page.locator(".listed.private"));
  await gm.sees("when the table is back", "#sheet");
  assert.equal(await gm.page.locator("#sheet .offer").count(), 0);
});

test("showing a secret to one player needs a player, after a reload too", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm()];
  hub.types("GM", "npc Hugo", "secret Hugo: hides a sickle");
  await gm.openCard("Hugo");
  await gm.tap(/hides a sickle/, "#sheet");
  await gm.choose("Show it to one player");
  await gm.page.locator("#sheet form").waitFor();
  for (const before of [() => {}, () => gm.page.reload()]) {
    await before();
    await gm.tap("Show it to one player", "#sheet");
    await gm.settled();
    assert.deepEqual(gm.link.all("play"), []);
    assert.doesNotMatch(await gm.page.innerText(".sheet-foot"), /everybody/i);
  }
  await gm.tap(/^Anne/, "#sheet .options");
  await gm.tap("Show it to one player", "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await anne.sees("hides a sickle", "#log");
  assert.doesNotMatch(hub.types("Bruno", "log all", "show Hugo"), /sickle/);
});

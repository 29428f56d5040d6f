// A walk through every view, for the accessibility test and for the pictures.

import { MOVED_HOST, Screen } from "./browser.js";
import { Hub } from "./hub.js";

function playTwoNights(hub) {
  hub.types(
    "GM",
    "rule own-dice on",
    "place The Square: cobbles, a well and the church door",
    "place The Mill: its wheel has not turned since spring",
    "place Abbey ruins: stands among the farms",
    "place Forest road",
    "map mill: east of square",
    "map abbey: north of square",
    "map forest: south-west of square",
    "npc Father Hugo: takes the wolves for the end of days",
    "npc Widow Marcoux: keeps every key in town",
    "wolf Scarred-Snout: an old gash splits its muzzle",
    "identity scarred: hugo",
    "secret hugo: hides a festering bite under his cassock",
    "secret npc The Pedlar: carries wolfsbane",
    "possibility hugo: rings the bell at=square time=22:00",
    "possibility marcoux: is found by the well at=square time=22:30 kills=marcoux",
    "secret possibility pedlar: never comes home at=forest time=23:00 by=scarred kills=pedlar",
  );
  hub.types(
    "Bruno",
    "pc Bruno Roche: quarryman, a bad knee, brother Émile",
    "thread Who rings the bell",
  );
  hub.types(
    "GM",
    "event anne: a glass falls from the shelf",
    "event bruno: the dog next door stops barking",
    "time 21:30",
    "face Wolf at the mill as=anne rolled=1",
    "death anne: dragged under the wheel by=scarred",
    "face Over the abbey wall d6: a rope as=bruno rolled=4",
    "problem The frightened gunman after=abbey wall",
    "time 23:00",
    "death bruno: cornered in the crypt",
    "loop",
    "time 21:30",
    "face mill d6: the shotgun as=anne rolled=3",
    "death anne: bled out on the mill floor",
    "plan bar the mill door for=anne",
    "loop",
    "rule own-dice off",
    "time 21:00",
    "move anne: mill",
    "move bruno: abbey",
    "move hugo: square",
    "whisper Anne: you hear breathing behind the door",
  );
  hub.types("Bruno", "face abbey wall", "say Bar the door, and stay away from the windows!");
}

async function turnTabs(screen, stop) {
  const tabs = {
    Cards: "Widow Marcoux",
    Locks: "Wolf at the mill",
    Timeline: "Iteration 2",
    Map: "Forest road",
    Threads: "Who rings the bell",
    Fates: "rings the bell",
    Table: "Anne Duval",
  };
  for (const [tab, text] of Object.entries(tabs)) {
    await screen.turnTo(tab);
    await screen.sees(text, `[data-key=${tab.toLowerCase()}]`);
    await stop(tab.toLowerCase());
  }
}

async function playerViews(screen, stop) {
  await screen.tap("Face a problem", "#offers");
  await screen.sees("The frightened gunman", "#sheet");
  await stop("problems");
  await screen.page.locator("#sheet").getByRole("button", { name: "Wolf at the mill" }).click();
  await screen.sees("Seen by", "#sheet");
  await stop("form");
  await screen.tap("Roll d8, well-prepared", "#sheet");
  await screen.sees("d8: ", "#log");
  await stop("rolled");
  await screen.page.locator("#log .of-face").last().click();
  await screen.sees("Keep it", "#sheet");
  await stop("roll");
  await screen.tap("Close");
  await screen.tap("All moves");
  await stop("moves");
  await screen.enter("Find a move", "take it back");
  await stop("moves-found");
  await screen.tap("Close");
  await screen.type("show hugi");
  await screen.sees("Did you mean", "#notice");
  await stop("refusal");
  await screen.enter("Type a move", "");
  await screen.type("invite");
  await screen.sees("Scan to join", "#sheet");
  await stop("invitation");
  await screen.tap("Close");
  await screen.tap("Seats");
  await screen.tap(/^Bruno/, "#sheet");
  await screen.button("Whisper", "#sheet").waitFor();
  await stop("seats");
  await screen.tap("Save the story");
  await stop("saving");
  await screen.tap("Close");
}

async function screenViews(screen, stop) {
  await screen.turnTo("Screen");
  await stop("screen");
  await screen.tap("Move Widow Marcoux");
  await screen.sees("Put there in secret", "#sheet");
  await stop("moving");
  await screen.tap("Close");
}

async function gmViews(screen, stop) {
  if (!screen.device.isMobile) await screenViews(screen, stop);
  await screen.turnTo("Fates");
  await stop("fates");
  await screen.page.locator(".event", { hasText: "never comes home" }).click();
  await screen.sees("Wolf at the mill", "#sheet");
  await stop("event");
  await screen.tap("Close");
  await screen.turnTo("Table");
  await screen.enter("Type a move", "face abbey");
  await screen.sees("a rope", "#hint");
  await stop("typing");
  await screen.type("show hugo");
  await screen.sees("Add a secret", "#sheet");
  await stop("card");
  await screen.tap(/festering bite/, "#sheet");
  await screen.sees("Correct it", "#sheet");
  await stop("line");
  await screen.tap("Add a secret");
  await screen.enter("Secret", "keeps the key to the crypt");
  await screen.sees("Seen by: only you", "#sheet");
  await stop("secret-form");
  await screen.tap("Close");
  await screen.type("unmask scarred");
  await screen.sees("Are you sure?", "#sheet");
  await stop("confirm");
  await screen.tap("Not now");
  await screen.tap("Curtain");
  await screen.sees("The curtain is drawn", "#banners");
  await screen.sees("Anne Duval", "#view");
  await stop("curtain");
  await screen.tap("Lift it");
  await screen.enter("Type a move", "");
}

function planRoutes(hub) {
  hub.types(
    "GM",
    "problem Bar the gate",
    "possibility hugo: is bitten time=21:30 hurts=hugo unless=Bar the gate won",
    "route bruno: wait 22:00; face gate d6",
    "route anne: go square; wait 22:40; go forest",
  );
}

async function planningViews(screen, stop) {
  await screen.turnTo("Board");
  await screen.sees("30 min late", ".chip.clash");
  await stop("board");
  await screen.tap(/To The Square/, ".board");
  await screen.sees("Drop this step", "#sheet");
  await screen.page.locator("#sheet summary").first().click();
  await stop("step");
  await screen.tap("Close");
  await screen.tap("Add a step for Anne Duval");
  await screen.sees("Wait until", "#sheet");
  await stop("route");
  await screen.tap("Done");
  await screen.turnTo("Map");
  await screen.tap("Earlier night");
  await screen.sees("Night 2", ".clock");
  await stop("night");
  await screen.tap("Now");
  await screen.turnTo("Table");
}

async function doorViews(hub, screen, stop) {
  await screen.visit(`http://${hub.address}/#code=WRONG-1`, MOVED_HOST);
  await screen.sees("not this table's code", "#door");
  await stop("wrong-code");
  await screen.tap("I have the key");
  await stop("key");
  await screen.page.goto("about:blank");
  await screen.visit(hub.invitation(), MOVED_HOST);
  await screen.sees("Been here before?", "#door");
  await stop("returning");
  await screen.tap("Anne");
  await screen.sees("wait for the host", "#door");
  await stop("waiting");
}

async function oracleViews(screen, stop) {
  const hub = await Hub.serve("--pack", "crge", "--no-gm");
  try {
    await screen.join(hub.invitation(), "Anne");
    hub.types("Bruno", "pc Bruno Roche: ferryman", "thread Who cut the mooring");
    for (const line of [
      "pc Anne Duval: harbour pilot",
      "scene Fog on the quay",
      "ask Is there a sail?",
    ]) {
      await screen.type(line);
      await screen.settled();
    }
    await screen.sees("Loom says", "#log");
    await stop("table");
    await screen.turnTo("Threads");
    await stop("threads");
    await screen.type("help ask");
    await stop("help");
    await hub.kill();
    await screen.page.keyboard.press("Escape");
    await screen.type("say is anybody there");
    await screen.sees("1 to send", "#banners");
    await stop("offline");
  } finally {
    await hub.end();
  }
}

/** Calls `visit(name, screen)` at each view, with every seat on `device`. */
export async function tour(browser, device, visit) {
  const hub = await Hub.serve();
  const [anne, gm, watcher] = await Promise.all([0, 1, 2].map(() => Screen.open(browser, device)));
  const at = (who, screen) => async (view) => {
    await screen.settled();
    await visit(`${who}-${view}`, screen);
  };
  const [atAnne, atGm, atWatcher] = [at("player", anne), at("gm", gm), at("watcher", watcher)];
  try {
    const url = hub.invitation();
    await anne.visit(url);
    await anne.sees("Your name", "#door");
    await atAnne("door");
    await anne.enter("Your name", "Anne");
    await anne.tap("Take a seat");
    await anne.sees("Make your PC", "#view");
    await atAnne("arrival");
    await anne.turnTo("Locks");
    await atAnne("no-locks");
    await anne.turnTo("Table");
    await anne.type("pc Anne Duval: midwife, daughter Lise, keeps bees");
    await anne.sees("keeps bees", "#view");
    playTwoNights(hub);
    await anne.sees("iteration 3", "#recap");
    await atAnne("reset");
    await anne.tap("Play on");
    await turnTabs(anne, atAnne);
    await playerViews(anne, atAnne);
    await gm.joinWithKey(hub);
    await gm.sees("Anne Duval", "#view");
    await atGm("table");
    await gmViews(gm, atGm);
    await watcher.watch(url);
    await turnTabs(watcher, atWatcher);
    planRoutes(hub);
    await planningViews(anne, atAnne);
    await planningViews(gm, atGm);
    await atWatcher("planning");
    hub.types("GM", "trait midwife as=anne", "death anne: lost in the millrace");
    await anne.sees("lost in the millrace", "#log");
    await atAnne("dead");
    await doorViews(hub, anne, atAnne);
    await gm.sees(/^Admit/, "#banners");
    await atGm("knock");
    await watcher.page.emulateMedia({ reducedMotion: "reduce" });
    await watcher.stopLongTimers();
    hub.types("GM", "loop");
    await watcher.sees("as it was lived", "#view");
    await atWatcher("replay");
    hub.types("GM", "sunrise");
    await watcher.sees("Back to the table", "#recap");
    await atWatcher("sunrise");
    await oracleViews(anne, at("oracle", anne));
    return [anne, gm, watcher].flatMap(({ faults }) => faults);
  } finally {
    await Promise.all([anne, gm, watcher].map(({ context }) => context.close()));
    await hub.end();
  }
}

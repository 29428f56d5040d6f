// A walk through every view, for the test of them all and for the pictures.

import { LINE, MOVED_HOST, Screen } from "./browser.js";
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

async function playerViews(screen, stop) {
  await screen.turnTo("Town");
  await stop("town");
  await screen.listCards();
  await stop("cards");
  await screen.listLocks();
  await stop("locks");
  await screen.turnTo("Threads");
  await stop("threads");
  await screen.turnTo("Now");
  await screen.move("Try something risky");
  await screen.sees("The frightened gunman", "#sheet");
  await stop("problems");
  await screen.choose("Wolf at the mill");
  await screen.sees("Seen by", "#sheet");
  await stop("form");
  await screen.choose(/^Roll .*\(d8\)/);
  await screen.sees("d8: ", "#log");
  await stop("rolled");
  await screen.touch(screen.page.locator("#waiting .pick"));
  await stop("waiting");
  await screen.tap("Close");
  await screen.tap("Something else", "#entry");
  await stop("moves");
  await screen.tap("Close");
  await screen.type("show hugi");
  await screen.sees("Did you mean", "#notice");
  await screen.enter(LINE, "show hugi");
  await stop("refusal");
  await screen.enter(LINE, "");
  await screen.type("invite");
  await screen.sees("Scan to join", "#sheet");
  await stop("invitation");
  await screen.tap("Close");
  await screen.openMenu();
  await screen.tap(/^Bruno here|^Bruno away/, "#sheet");
  await stop("seats");
  await screen.tap("Save the story");
  await stop("saving");
  await screen.tap("Close");
}

async function gmViews(screen, stop) {
  await stop("now");
  await screen.tap(screen.device.isMobile ? "The GM's screen" : "Move somebody");
  await stop("screen");
  await screen.touch(screen.page.locator(".event", { hasText: "never comes home" }));
  await screen.sees("Wolf at the mill", "#sheet");
  await stop("event");
  await screen.tap("Close");
  await screen.enter(LINE, "face abbey");
  await screen.sees("a rope", "#hint");
  await stop("typing");
  await screen.type("show hugo");
  await screen.tap(/festering bite/, "#sheet");
  await screen.sees("Correct it", "#sheet");
  await stop("card");
  await screen.tap("Close");
  await screen.type("unmask scarred");
  await screen.sees("Are you sure?", "#sheet");
  await stop("confirm");
  await screen.tap("Not now");
  await screen.enter(LINE, "");
  await screen.tap(/^Curtain/);
  await screen.sees("Anne", "#log");
  await stop("curtain");
  await screen.tap("Lift it");
}

async function planningViews(hub, screen, stop) {
  hub.types(
    "GM",
    "problem Bar the gate",
    "possibility hugo: is bitten time=21:30 hurts=hugo unless=Bar the gate won",
    "route bruno: wait 22:00; face gate d6",
    "route anne: go square; wait 22:40; go forest",
  );
  await screen.turnTo("Night");
  await screen.sees("late", ".step.clash");
  await stop("night");
  await screen.touch(screen.button(/Anne.*The Square/, ".steps").first());
  await screen.sees("Drop this step", "#sheet");
  await stop("step");
  await screen.tap("Close");
  await screen.tap("Plan a step for Anne Duval");
  await screen.sees("Wait until", "#sheet");
  await stop("route");
  await screen.tap("Done");
  await screen.tap("Earlier night");
  await screen.tap("Replay");
  await screen.enter("Time of night", "90");
  await stop("replay");
}

async function doorViews(hub, screen, stop) {
  await screen.visit(`http://${hub.address}/#code=WRONG-1`, MOVED_HOST);
  await screen.sees("not this table's code", "#door");
  await stop("wrong-code");
  await screen.page.goto("about:blank");
  await screen.visit(hub.invitation(), MOVED_HOST);
  await screen.tap("Anne");
  await screen.sees("wait for the host", "#door");
  await stop("knocking");
}

async function improvisedViews(hub, open) {
  const anne = await open("player");
  await anne.screen.visit(hub.invitation());
  await anne.screen.enter("Your name", "Anne");
  await anne.stop("door");
  await anne.screen.tap("Take a seat");
  await anne.screen.type("pc Anne Duval: midwife, daughter Lise, keeps bees");
  await anne.screen.settled();
  playTwoNights(hub);
  await anne.screen.sees("Bar the door", "#log");
  await anne.stop("now");
  await playerViews(anne.screen, anne.stop);

  const gm = await open("gm");
  await gm.screen.joinWithKey(hub);
  await gmViews(gm.screen, gm.stop);
  await planningViews(hub, gm.screen, gm.stop);
  await doorViews(hub, anne.screen, anne.stop);
  await gm.screen.turnTo("Now");
  hub.types("GM", "sunrise");
  await gm.screen.page.locator(".entry.of-sunrise").waitFor();
  await gm.stop("sunrise");
}

async function hardNightViews(hub, open) {
  const { screen, stop } = await open("hard");
  await screen.join(hub.invitation(), "Anne");
  await stop("arrival");
  await screen.move("Play as Anne");
  await screen.move(/^Go and question/);
  await stop("clue");
  await screen.turnTo("Clues");
  for (const at of [0, 1, 4, 4, 8]) {
    await screen.touch(screen.page.locator(".mark").nth(at));
    await screen.settled();
  }
  await stop("suspects");
  if (screen.device.isMobile) await screen.tap("What you have learned");
  if (screen.device.isMobile) await stop("findings");
  await screen.turnTo("Town");
  await stop("town");
}

async function oracleViews(hub, open) {
  const { screen, stop } = await open("oracle");
  await screen.join(hub.invitation(), "Anne");
  hub.types("Bruno", "pc Bruno Roche: ferryman", "thread Who cut the mooring");
  for (const line of ["pc Anne: harbour pilot", "scene The fog", "ask Is there a sail?"]) {
    await screen.type(line);
    await screen.settled();
  }
  await stop("now");
  await screen.turnTo("Threads");
  await hub.kill();
  await screen.type("say is anybody there");
  await screen.sees("1 to send", "#banners");
  await stop("offline");
}

export const TOURS = {
  "an improvised town": { flags: [], walk: improvisedViews },
  "a hard night": { flags: ["--pack", "new-town", "--no-gm"], walk: hardNightViews },
  "the oracle's table": { flags: ["--pack", "crge", "--no-gm"], walk: oracleViews },
};

/** Calls `visit(name, screen)` at each view of one of the tours, with every seat on `device`. */
export async function tour(browser, device, { flags, walk }, visit) {
  const hub = await Hub.serve(...flags);
  const screens = [];
  const open = async (who) => {
    const screen = await Screen.open(browser, device);
    screens.push(screen);
    const stop = async (view) => {
      await screen.settled();
      await visit(`${who}-${view}`, screen);
    };
    return { screen, stop };
  };
  try {
    await walk(hub, open);
    return screens.flatMap(({ faults }) => faults);
  } finally {
    await Promise.all(screens.map(({ context }) => context.close()));
    await hub.end();
  }
}

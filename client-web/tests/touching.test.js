// Things carry their own actions, and nothing that cannot be taken back happens by accident.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

test("Enter in a form rolls nothing, even before the hub has named the die", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne(LAPTOP);
  for (const [move, field, roll] of [
    ["Face", "Problem", "Roll the d4"],
    ["Ask", "Question", "Roll the d100"],
  ]) {
    await anne.findMove(move, move);
    const [played, catchUp] = [anne.link.all("play").length, anne.link.stall()];
    await anne.enter(field, "The gate");
    await anne.page.keyboard.press("Enter");
    await anne.tap(move, "#sheet");
    catchUp();
    await anne.settled();
    await anne.field(field).press("Enter");
    await anne.settled();
    assert.equal(anne.link.all("play").length, played);
    await anne.tap(roll, "#sheet");
    await anne.settled();
  }
  assert.match(hub.types("GM", "log"), /d4: \d[^]*Loom says/);
});

test("choosing the PC rolls nothing, in a form or under a refusal", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "pc Anne", "pc Bruno", "problem The gate");
  const gm = await seatGm();
  await gm.move("Roll for a player");
  await gm.tap(/^The gate/, "#sheet");
  await gm.choose("Anne", "#sheet .outcome");
  await gm.button(/^Roll .*\(d6\)/, "#sheet").waitFor();
  await gm.tap("Close");
  await gm.type("face gate");
  await gm.settled();
  assert.equal(await gm.button(/^Bruno/, "#dock").count(), 1);
  await gm.choose("Bruno", "#notice");
  await gm.button(/^Roll .*\(d6\)/, "#sheet").waitFor();
  assert.equal(timesLogged(hub, "faces"), 0);
});

test("on a silently dead link a move shows at once, and is sent once however often it is made", async (t) => {
  const { hub, seatAnne } = await evening(t);
  hub.types("GM", "problem The gate", "time 21:00");
  const anne = await seatAnne();
  await anne.listLocks();
  const [played, catchUp] = [anne.link.all("play").length, anne.link.stall()];
  await anne.choose(/^Roll .*\(d4\)/, "body");
  await anne.sees(/d4.*: on the way/, "#pending");
  await anne.button(/^Roll .*\(d4\)/).press("Enter");
  await anne.type("say only once");
  await anne.type("say only once");
  await anne.sees("The link is slow", "#pending");
  catchUp();
  await anne.loses("on the way", "#pending");
  assert.equal(anne.link.all("play").length, played + 2);
});

test("a double tap on a form's button does not reach the tab beneath", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.move("Add a person");
  await anne.enter("Name", "Widow Marcoux");
  await anne.settled();
  await anne.button("Add a person", "#sheet").tap({ trial: true });
  const { x, y, width, height } = await anne.button("Add a person", "#sheet").boundingBox();
  const tap = () => anne.page.touchscreen.tap(x + width / 2, y + height - 4);
  await Promise.all([tap(), tap()]);
  await anne.settled();
  assert.equal(await anne.page.innerText("#tabs [aria-current=page]"), "Now");
  assert.equal(timesLogged(hub, "Widow Marcoux"), 1);
});

test("Back closes a sheet, then goes through the tabs, and only then leaves", async (t) => {
  const { seatAnne } = await evening(t, "--pack", "saint-aubrac");
  const anne = await seatAnne();
  const backTo = async (tab) => {
    await anne.settled();
    await anne.page.evaluate("history.back()");
    await anne.page.locator("#sheet").waitFor({ state: "hidden" });
    await anne.sees(tab, "#tabs [aria-current=page]");
  };
  await anne.turnTo("Night");
  await anne.turnTo("Town");
  await anne.openMenu();
  await backTo("Town");
  await anne.openMenu();
  await anne.tap("Close");
  await backTo("Night");
  await backTo("Now");
  await anne.page.goBack();
  assert.equal(anne.page.url(), "about:blank");
});

test("an error goes when its cause does", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.link.cut();
  await anne.move("Add a fact");
  await anne.sees("out of reach", "#notice");
  await anne.link.mend();
  await anne.loses("out of reach", "#notice");

  await anne.type("fact Hugo: limps");
  await anne.sees("No card is called", "#notice");
  hub.types("GM", "say nothing changes");
  await anne.settled();
  await anne.sees("No card is called", "#notice");
  hub.types("GM", "npc Hugo");
  await anne.loses("No card is called", "#notice");
});

test("a line is corrected, revealed and struck where it stands, and removing its card asks", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "npc Hugo: rings the bel", "fact hugo: limps", "secret hugo: was bitten");
  const gm = await seatGm();
  const onLine = async (line, action) => {
    await gm.openCard("Hugo");
    await gm.tap(line, "#sheet");
    await gm.choose(action);
  };
  await onLine(/rings the bel/, "Correct it");
  assert.equal(await gm.field("New text").inputValue(), "rings the bel");
  await gm.page.keyboard.type("l\n");
  await gm.sees("rings the bell", "#view");
  await onLine(/was bitten/, "Reveal it");
  await gm.tap("Go ahead");
  await onLine(/limps/, "Strike it");
  await gm.loses("limps", "#view");
  assert.match(hub.types("Bruno", "show hugo"), /rings the bell[^]*was bitten/);

  await gm.findMove("correct", "Edit");
  await gm.tap(/^Hugo/, "#sheet");
  await gm.page.locator("#sheet").getByRole("textbox", { name: /^Line/ }).focus();
  await gm.tap(/rings the bell/, "#sheet");
  await gm.settled();
  await gm.settled();
  assert.equal(await gm.field("New text").inputValue(), "rings the bell");
  await gm.tap("Close");

  await gm.findMove("remove", "Strike");
  await gm.tap(/^Hugo/, "#sheet");
  await gm.tap("Strike", "#sheet");
  await gm.tap("Not now");
  assert.match(hub.types("Bruno", "cards"), /Hugo/);
});

test("a seat is viewed as and removed from its row, and the list is searched by ordinary words", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm()];
  await gm.tap("Something else", "#entry");
  for (const [words, move] of [
    ["reset", "Loop"],
    ["remove a player", "Kick"],
    ["take it back", "Undo"],
    ["killed", "Death"],
  ]) {
    await gm.enter("Find a move", words);
    const first = (await gm.page.locator(".verb b").allInnerTexts()).slice(0, 3);
    assert.ok(first.includes(move), `${words}: ${first}`);
  }
  await gm.tap("Close");
  const onAnne = async (action) => {
    await gm.openMenu();
    await gm.tap(/^Anne/, "#sheet .unfolding");
    await gm.choose(action);
  };
  await onAnne("View as them");
  await gm.tap("Go back");
  await gm.loses("Seeing the table", "#banners");
  await onAnne("Remove them from the table");
  await gm.tap("Go ahead");
  await anne.sees("The host removed you", "#door");
  assert.doesNotMatch(hub.types("GM", "seats"), /Anne\b.*here/);
});

test("ending another's scene asks, and a note on no card is found among the cards", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm()];
  await anne.type("scene The fog");
  await gm.sees("The fog", "#log");
  await gm.turnTo("Threads");
  await gm.choose("Fade out", "#view");
  await gm.tap("Not now");
  assert.equal(timesLogged(hub, "fades out"), 0);

  await anne.type("note trust nobody");
  await anne.listCards();
  await anne.enter("Find a card", "nobody");
  await anne.openCard("Notes");
  await anne.sees("trust nobody", "#sheet");
});

test("a list is made by tapping, with no comma typed", async (t) => {
  const { hub, seatAnne } = await evening(t, "--no-gm");
  hub.types("GM", "wolf Grey", "npc Hugo", "npc Lise", "npc Marcel", "place The Mill");
  const anne = await seatAnne();
  await anne.listCards();
  await anne.openCard("Grey");
  await anne.onCard("Deal who it is");
  for (const name of [/^Hugo/, /^Lise/, /^Marcel/, /^Lise/]) await anne.tap(name, "#sheet");
  assert.equal(await anne.button(/^The Mill/, "#sheet").count(), 0);
  await anne.tap("Deal who it is", "#sheet");
  await anne.openCard("Grey");
  await anne.onCard("Suspect");
  await anne.sees("Marcel", "#sheet .options");
  const suspects = await anne.page.locator("#sheet .options button").allInnerTexts();
  assert.deepEqual(suspects.map((text) => text.split("\n")[0]).sort(), ["Hugo", "Marcel"]);
});

test("the GM's screen lists secrets, moves people by drag or by key, and goes with the curtain", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", "place The Mill", "place The Inn", "npc Hugo", "move hugo: inn", "time 21:00");
  hub.types("GM", "secret hugo: was bitten", "secret possibility hugo: turns time=23:00");
  const gm = await seatGm();
  await gm.sees("turns", ".screen .of-ahead");
  await gm.tap(/^Who knows which secret/i);
  await gm.sees("only you know", ".screen .of-secrets");
  const place = (name) => gm.button(name, ".live-map");
  await gm.page.locator(".land [data-mover]").dragTo(place(/^The Mill/));
  await gm.choose("Put there now");
  await gm.choose("15 minutes on", ".screen");
  await place(/^The Mill.*Hugo/).waitFor();

  await gm.button("Move somebody").press("Enter");
  await gm.button("Move Hugo").press("Enter");
  const inn = gm.page.getByRole("group", { name: "The Inn" });
  await inn.getByRole("button", { name: "Put there in secret" }).press("Enter");
  await place(/^The Inn.*Hugo/).waitFor();
  assert.match(hub.types("Bruno", "where hugo"), /Mill.*Hugo|Hugo.*Mill/);

  await gm.page.keyboard.press("F2");
  await gm.sees("Hugo", "#log");
  assert.doesNotMatch(await gm.inDocument(), /bitten|turns/);
});

test("the host's link opens the seat once, and is neither kept nor left in the address", async (t) => {
  const { hub, open } = await evening(t);
  const url = await hub.hostsLink(await open(LAPTOP));
  const [, pass] = url.split("#pass=");
  const [gm, other] = [await open(LAPTOP), await open(LAPTOP)];
  await gm.visit(url);
  await gm.seated();
  await gm.page.reload();
  await gm.sees("15 minutes on", ".screen");
  assert.ok(!(gm.page.url() + (await gm.inStorage())).includes(pass));
  await other.visit(url);
  await other.sees("That link has been used", "#door");
});

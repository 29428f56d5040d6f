// Who gets a seat that is taken, and under what name the browser keeps it.

import assert from "node:assert/strict";
import test from "node:test";
import { TELEVISION } from "./browser.js";
import { evening } from "./evening.js";

async function knockAsAnne({ hub, open }) {
  const knocker = await open();
  await knocker.visit(hub.invitation());
  await knocker.tap("Anne");
  await knocker.sees("wait for the host", "#door");
  return knocker;
}

test("the host is told that the owner is here and refuses, and the newcomer picks another name", async (t) => {
  const table = await evening(t);
  const [anne, gm] = [await table.seatAnne(), await table.seatGm()];
  const second = await knockAsAnne(table);
  await gm.sees(/Anne is (already )?here/, "#banners");
  assert.equal(await gm.page.locator(".banner").count(), 1);
  await gm.page.keyboard.press("F4");
  await gm.settled();
  assert.match(await gm.page.innerText(":focus"), /^Refuse/);
  await gm.page.keyboard.press("Enter");

  await second.enter("Your name", "Anne B");
  assert.match(await second.page.innerText("#door-word"), /another name/);
  await second.tap("Take a seat");
  await second.sees("Make your character", "#moves");
  await anne.sees("Anne B takes a seat", "#log");
});

test("somebody who is waiting can pick another name, which ends the knock", async (t) => {
  const table = await evening(t);
  await table.seatAnne();
  const gm = await table.seatGm();
  const second = await knockAsAnne(table);
  await gm.sees(/^Refuse/, "#banners");
  await second.tap("Choose another name");
  await second.page.keyboard.type("Annette\n");
  await gm.sees("Annette takes a seat", "#log");
  await gm.loses("Anne", "#banners");
});

test("a new phone is admitted and the old one signed out, with nothing left on it", async (t) => {
  const table = await evening(t);
  const [old, gm] = [await table.seatAnne(), await table.seatGm()];
  await old.type("note trust nobody");
  const fresh = await knockAsAnne(table);
  await gm.tap(/alone/, "#banners");
  await gm.sees("would be signed out", "#sheet");
  await gm.tap("Go ahead", "#sheet");
  await fresh.sees("trust nobody", "#log");
  await old.sees(/\w/, "#door-word");
  assert.doesNotMatch((await old.inDocument()) + (await old.inStorage()), /trust nobody|token/);
});

test("when both devices are kept, the first is told until it has seen", async (t) => {
  const table = await evening(t);
  const [old, gm] = [await table.seatAnne(), await table.seatGm()];
  await old.listCards();
  const fresh = await knockAsAnne(table);
  await gm.tap(/keep/, "#banners");
  await fresh.type("say from the new phone");
  await old.sees("from the new phone", "#notice");
  await old.sees(/opened/, "#banners");
  await old.tap("OK");
  await old.loses(/opened/, "#banners");
});

test("a seat that is renamed elsewhere is kept under its new name", async (t) => {
  const { hub, open } = await evening(t);
  const shared = await open();
  await shared.join(hub.invitation(), "Alex");
  const alexsTab = await shared.page.evaluate("sessionStorage.garou");
  await shared.type("quit");
  await shared.enter("Your name", "Bruno");
  await shared.tap("Take a seat");
  await shared.seated();

  const elsewhere = await open();
  await elsewhere.context.addInitScript((kept) => sessionStorage.setItem("garou", kept), alexsTab);
  await elsewhere.visit(`http://${hub.address}/`);
  await elsewhere.type("name Alexandra");
  await shared.sees("Alexandra", "#log");
  await shared.type("quit");
  await shared.tap("Alexandra", "#door");
  await shared.type("quit");
  await shared.enter("Your name", "Alex");
  await shared.tap("Take a seat");
  await elsewhere.sees("Alex takes a seat", "#log");
});

test("a watcher is announced, and a new code sends it to the door with nothing left", async (t) => {
  const { hub, open, seatAnne } = await evening(t);
  const [anne, television] = [await seatAnne(), await open(TELEVISION)];
  await television.watch(hub.invitation());
  await anne.sees("A watcher has come in", "#banners");
  const code = hub.types("GM", "invite new").match(/code: (\S+)/)[1];
  await television.sees("has a new code", "#door");
  assert.doesNotMatch(await television.inDocument(), /keeps bees|Duval/);
  await television.enter("Table code", code);
  await television.tap("Only watch");
  await television.sees("Anne Duval", "#watching");
});

test("after a kick the old code seats nobody, and an invitation on show has the new one", async (t) => {
  const { hub, seatAnne, seatGm } = await evening(t);
  const [anne, gm] = [await seatAnne(), await seatGm()];
  await gm.type("invite");
  await gm.sees(hub.code, "#sheet .code");
  const code = hub.types("GM", "kick Anne").match(/code: (\S+)/)[1];
  await gm.sees(code, "#sheet .code");
  await anne.enter("Table code", hub.code);
  await anne.enter("Your name", "Annette");
  await anne.tap("Take a seat");
  await anne.sees("not this table's code", "#door");
});

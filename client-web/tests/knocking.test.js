// Who gets a seat that is taken, and under what name the browser keeps it.

import assert from "node:assert/strict";
import test from "node:test";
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
  await second.sees("Make your PC", "#view");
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
  await fresh.sees("trust nobody", "#log");
  await old.sees(/\w/, "#door-word");
  assert.doesNotMatch((await old.inDocument()) + (await old.inStorage()), /trust nobody|token/);
});

test("when both devices are kept, the first is told until it has seen", async (t) => {
  const table = await evening(t);
  const [old, gm] = [await table.seatAnne(), await table.seatGm()];
  await old.turnTo("Cards");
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

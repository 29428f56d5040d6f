// Whatever turns the screen to other eyes: the invitation, the curtain, a borrowed view, leaving.

import assert from "node:assert/strict";
import test from "node:test";
import { LAPTOP, LINE, PHONE } from "./browser.js";
import { evening, timesLogged } from "./evening.js";

const TOWN = ["npc Father Hugo", "wolf Scarred-Snout", "identity scarred: hugo"];

for (const [size, device] of Object.entries({ phone: PHONE, laptop: LAPTOP })) {
  test(`on a ${size} the invitation covers everything, for the eye and the screen reader`, async (t) => {
    const { hub, seatGm } = await evening(t, "--pack", "saint-aubrac");
    hub.types("GM", "secret npc The Pedlar");
    const gm = await seatGm(device);
    await gm.type("invite");
    await gm.sees("Scan to join", "#sheet");
    hub.types("GM", "secret pedlar: carries wolfsbane");
    await gm.settled();
    await gm.page.mouse.click(2, device.viewport.height - 2);

    const box = await gm.page.locator("#sheet").boundingBox();
    assert.deepEqual(box, { x: 0, y: 0, ...device.viewport });
    assert.match(await gm.page.innerText("body"), /^Scan to join/);
    assert.doesNotMatch(await gm.page.innerText("body"), /Pedlar|wolfsbane/);
    assert.doesNotMatch(await gm.page.locator("body").ariaSnapshot(), /Pedlar|wolfsbane/);
    await gm.tap("Close");
    await gm.sees("wolfsbane", "#log");
  });
}

test("a question that comes late does not uncover the invitation", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await seatGm();
  await gm.link.cut();
  await gm.type("invite");
  await gm.type("unmask scarred");
  await gm.link.mend();
  assert.match(await gm.page.innerText("body"), /^Scan to join/);
  await gm.tap("Close");
  await gm.sees("unmask scarred", "#banners");
});

test("secrets that were sent offline wait behind the curtain, and come back when it lifts", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", ...TOWN);
  const gm = await seatGm();
  await gm.openCard("Father Hugo");
  await gm.onCard("Add a secret");
  await gm.enter("Secret", "hides a festering bite");
  await gm.link.cut();
  await gm.tap("Add a secret", "#sheet");
  await gm.type("secret hugo: carries wolfsbane");
  await gm.enter(LINE, "note half a thought");
  await gm.page.keyboard.press("F2");
  await gm.link.mend();
  assert.doesNotMatch(await gm.inDocument(), /festering|wolfsbane|half a thought/);

  await gm.tap("Lift it");
  assert.equal(await gm.field("Secret").inputValue(), "hides a festering bite");
  await gm.tap("Add a secret", "#sheet");
  assert.equal(await gm.line(), "note half a thought");
  await gm.tap("Edit", "#banners");
  await gm.tap("Send");
  await gm.sees("carries wolfsbane", "#log");
  await gm.sees("note half a thought", "#banners");
  assert.deepEqual(
    ["festering", "wolfsbane"].map((text) => timesLogged(hub, text)),
    [1, 1],
  );
});

test("an answer that is slower than the curtain is not shown in front of it", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", ...TOWN, "secret hugo: carries wolfsbane");
  const gm = await seatGm();
  const answer = gm.link.withhold("done");
  await gm.type("log all");
  const done = await answer;
  await gm.page.keyboard.press("F2");
  await gm.sees("Father Hugo", "#log");
  gm.link.deliver(done);
  await gm.settled();
  assert.doesNotMatch(await gm.inDocument(), /wolfsbane/);
});

test("a borrowed view hides the half-typed line, the search and the history", async (t) => {
  const { hub, seatGm } = await evening(t);
  hub.types("GM", ...TOWN);
  hub.types("Bruno", "ooc hello");
  const gm = await seatGm();
  await gm.type("secret hugo: hides a festering bite");
  await gm.listCards();
  await gm.enter("Find a card", "festering");
  await gm.enter(LINE, "secret hugo: carries wolfsbane");
  await gm.openMenu();
  await gm.tap(/^Bruno/, "#sheet .unfolding");
  await gm.choose("View as them");
  await gm.sees("Seeing the table as Bruno does", "#banners");
  await gm.settled();
  await gm.field(LINE).press("ArrowUp");
  assert.doesNotMatch(await gm.inDocument(), /festering|wolfsbane/);

  await gm.tap("Go back");
  await gm.sees("festering", "#log");
  assert.equal(await gm.line(), "secret hugo: carries wolfsbane");
});

const WAYS_TO_FORGET = {
  "its button": async (screen) => {
    await screen.openMenu();
    await screen.tap("Leave, and forget this seat here");
  },
  "quit forget": (screen) => screen.type("quit forget"),
};

for (const [way, forget] of Object.entries(WAYS_TO_FORGET)) {
  test(`forgetting a seat by ${way} leaves nothing of it, in any tab`, async (t) => {
    const { hub, seatAnne } = await evening(t);
    const anne = await seatAnne(LAPTOP);
    const other = await anne.context.newPage();
    await other.goto(anne.page.url());
    await other.locator("#room").waitFor();
    await anne.type("note trust nobody");
    await anne.sees("trust nobody", "#log");
    await anne.enter(LINE, "note half a thought");
    await forget(anne);
    for (const page of [anne.page, other]) {
      await page.getByText("You have left").waitFor();
      const left = (await anne.inDocument(page)) + (await anne.inStorage(page));
      assert.doesNotMatch(left, /Anne|trust nobody|half a thought|token/);
      assert.ok(!left.includes(hub.code));
    }
  });
}

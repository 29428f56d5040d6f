// Every view, as somebody meets it who never types a command.

import assert from "node:assert/strict";
import test from "node:test";
import { DEVICES, PHONE } from "./browser.js";
import { browser, evening } from "./evening.js";
import { cutOff, faultsOf, syntaxIn } from "./inspection.js";
import { tour } from "./tour.js";

/** These show the answers to typed lines, which may advise on what to type. */
const TYPED = ["player-refusal", "oracle-help", "oracle-offline"];

/** Takes the first on offer, or else writes a word. Returns whether there was a field to fill. */
function fillOneField() {
  const input = document.querySelector("#sheet input:required:invalid");
  const first = input?.closest("div").querySelector(".options button");
  if (first) first.click();
  else if (input) {
    input.value = "moon";
    input.dispatchEvent(new Event("input"));
  }
  return Boolean(input);
}

for (const size of ["phone", "laptop"]) {
  test(`on a ${size}, no view shows syntax, hides a roll or has anything out of reach`, async () => {
    const found = [];
    const faults = await tour(browser, DEVICES[size], async (view, screen) => {
      const isExcused = (one) => TYPED.includes(view) && one.includes("shows syntax");
      found.push(...(await faultsOf(view, screen)).filter((one) => !isExcused(one)));
    });
    assert.deepEqual([...found, ...faults], []);
  });
}

for (const [seat, flags] of Object.entries({ GM: [], player: ["--no-gm"] })) {
  test(`nor does any move's form or answer, for a ${seat} in a ready-made town`, async (t) => {
    const { hub, seatAnne, seatGm } = await evening(t, "--pack", "saint-aubrac", ...flags);
    hub.types("GM", "rule tapestry on");
    const screen = await (seat === "GM" ? seatGm(PHONE) : seatAnne());
    const found = await faultsOf("arrival", screen);
    await screen.page.evaluate("document.querySelector('#all-moves').click()");
    const moves = await screen.page.locator(".move b").allInnerTexts();
    assert.ok(moves.length > 60);
    for (const move of moves) {
      await screen.page.keyboard.press("Escape");
      await screen.button("All moves").press("Enter");
      await screen.button(new RegExp(`^${move} `), "#sheet").press("Enter");
      do {
        await screen.settled();
        found.push(...(await faultsOf(move, screen)));
      } while (await screen.page.evaluate(fillOneField));
    }
    assert.deepEqual(found, []);
  });
}

test("the inspection finds syntax and a top that is cut off, and a long notice has neither", async (t) => {
  const { seatAnne } = await evening(t);
  const anne = await seatAnne();
  const text = `Its top. ${"Then a good many more words. ".repeat(40)}Add line=s1.`;
  anne.link.rewrite = (update) => [update.type === "refused" ? { ...update, text } : update];
  await anne.type("fact nobody: is here");
  await anne.sees("Its top", "#notice");
  assert.deepEqual(await syntaxIn(anne), [text]);
  assert.deepEqual(await cutOff(anne, { mayScroll: true }), []);
  await anne.page.$eval("#notice > div", ({ style }) => (style.margin = "-3rem 0 0"));
  assert.deepEqual(await cutOff(anne, { mayScroll: true }), [text]);
});

test("on a phone, a hard night's moves are all in one sheet, and its notebook fits", async (t) => {
  const { seatAnne } = await evening(t, "--pack", "new-town", "--no-gm");
  const anne = await seatAnne();
  await anne.tap(/^All \d+$/, "#offers");
  const found = await faultsOf("moves", anne);
  assert.deepEqual(await cutOff(anne, { mayScroll: false }), []);
  await anne.tap("Open the notebook", "#sheet");
  await anne.sees("Suspect", ".timeline");
  assert.ok(await anne.page.$eval(".timeline", (grid) => grid.scrollWidth <= grid.clientWidth));
  assert.deepEqual([...found, ...(await faultsOf("notebook", anne))], []);
});

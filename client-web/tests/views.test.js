// Every view, as somebody meets it who never types a command.

import assert from "node:assert/strict";
import test from "node:test";
import { DEVICES, PHONE } from "./browser.js";
import { browser, evening } from "./evening.js";
import { cutOff, faultsOf, syntaxIn } from "./inspection.js";
import { tour, TOURS } from "./tour.js";

/** These show the answers to typed lines, which may advise on what to type. */
const TYPED = ["player-refusal", "gm-typing", "oracle-offline"];

/** Takes the first on offer, or else writes a word. Returns whether there was a field to fill. */
function fillOneField() {
  const input = document.querySelector("#sheet input:required:invalid");
  const first = input?.closest(".field").querySelector(".options button");
  if (first) first.click();
  else if (input) {
    input.value = "moon";
    input.dispatchEvent(new Event("input"));
  }
  return Boolean(input);
}

/** Only contrast differs between the themes. */
async function barriersInBothThemes(screen) {
  const light = await screen.barriers();
  await screen.page.emulateMedia({ colorScheme: "dark" });
  const dark = await screen.barriers({ runOnly: ["color-contrast"] });
  await screen.page.emulateMedia({ colorScheme: "light" });
  return [...light, ...dark.map((one) => `in the dark, ${one}`)];
}

for (const size of ["phone", "laptop"]) {
  for (const [name, stops] of Object.entries(TOURS)) {
    test(`on a ${size}, no view of ${name} has a barrier, syntax, a hidden roll or anything out of reach`, async (t) => {
      const found = [];
      let views = 0;
      const faults = await tour(browser, DEVICES[size], stops, async (view, screen) => {
        views++;
        const isExcused = (one) => TYPED.includes(view) && one.includes("shows syntax");
        found.push(...(await faultsOf(view, screen)).filter((one) => !isExcused(one)));
        found.push(...(await barriersInBothThemes(screen)).map((one) => `${view}: ${one}`));
        const overflows = (parts) => parts.some((one) => one.scrollWidth > one.clientWidth + 1);
        const parts = screen.page.locator("html, #view, #story, .sheet-body");
        if (await parts.evaluateAll(overflows)) found.push(`${view}: it scrolls sideways`);
      });
      t.diagnostic(`${views} views`);
      assert.deepEqual([...found, ...faults], []);
    });
  }
}

/** Opens the list of moves with every group unfolded, and presses one. Returns how many there are. */
async function pressVerb(at) {
  const drawn = () => new Promise(requestAnimationFrame);
  document.querySelector("#sheet")?.close();
  await drawn();
  document.querySelector("#all-moves").click();
  await drawn();
  for (const group of document.querySelectorAll("#sheet details")) group.open = true;
  while (document.querySelector("#sheet details:not(:has(.verb))")) await drawn();
  const verbs = document.querySelectorAll(".verb b");
  verbs[at].click();
  return { move: verbs[at].textContent, count: verbs.length };
}

for (const [seat, flags] of Object.entries({ GM: [], player: ["--no-gm"] })) {
  test(`nor does any move's form or answer, for a ${seat} in a ready-made town`, async (t) => {
    const { hub, seatAnne, seatGm } = await evening(t, "--pack", "saint-aubrac", ...flags);
    hub.types("GM", "rule tapestry on");
    const screen = await (seat === "GM" ? seatGm(PHONE) : seatAnne());
    const found = await faultsOf("arrival", screen);
    for (let at = 0, last = 0; at <= last; at++) {
      const { move, count } = await screen.page.evaluate(pressVerb, at);
      assert.ok(count > 50);
      last = count - 1;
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
  assert.deepEqual(await cutOff(anne), []);
  await anne.page.$eval("#notice > div", ({ style }) => (style.margin = "-40rem 0 0"));
  assert.deepEqual(await cutOff(anne), [text]);
});

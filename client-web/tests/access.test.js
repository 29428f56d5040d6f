import assert from "node:assert/strict";
import test from "node:test";
import { DEVICES } from "./browser.js";
import { browser } from "./evening.js";
import { tour } from "./tour.js";

for (const size of ["phone", "laptop"]) {
  test(`on a ${size}, light and dark, axe-core finds nothing in any view and none is too wide`, async (t) => {
    const found = [];
    let views = 0;
    const faults = await tour(browser, DEVICES[size], async (view, screen) => {
      views += 1;
      for (const colorScheme of ["light", "dark"]) {
        await screen.page.emulateMedia({ colorScheme });
        found.push(...(await screen.barriers()).map((one) => `${view}, ${colorScheme}: ${one}`));
      }
      const overflows = (parts) => parts.some((one) => one.scrollWidth > one.clientWidth + 1);
      const parts = screen.page.locator("html, #view, #story, .sheet-body");
      if (await parts.evaluateAll(overflows)) found.push(`${view}: it scrolls sideways`);
    });
    t.diagnostic(`${views} views`);
    assert.deepEqual([...found, ...faults], []);
  });
}

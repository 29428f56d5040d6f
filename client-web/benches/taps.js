// `npm run bench:taps -- FILE...`: how soon a phone answers a tap, with its processor slowed four times.
// `cargo bench --bench speed -- campaign` makes the tables. A tap is timed in the page, from its
// click to the first frame that is drawn with what it asked for. That includes the hub, on loopback.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, PHONE, Screen } from "../tests/browser.js";
import { Hub } from "../tests/hub.js";

const SLOWDOWN = 4;
const TRIES = Number(process.env.GAROU_TRIES ?? 5);
const TARGET_MS = 100;
/** The page refuses a move that has only just been drawn. */
const REST_MS = 500;

/** In the order that they are made: what is tapped, and what shows that it has been answered. */
const TAPS = {
  "Something else": { on: "#all-moves", until: "#sheet .offer" },
  "closing it": { on: "#sheet [aria-label=Close]", until: "body:not(:has(#sheet))" },
  "a move, to its form": { on: "#moves .begun", until: "#sheet form" },
  "closing that": { on: "#sheet [aria-label=Close]", until: "body:not(:has(#sheet))" },
  Town: { on: "#tabs button:nth-child(2)", until: "[data-place]" },
  "a place, to its offers": { on: "[data-place]:not(.pic-lit)", until: ".card-offers .offer" },
  "a walk, to its news": {
    on: ".card-offers .offer:has-text('Go there')",
    until: "#story .newest",
  },
  Night: { on: "#tabs button:nth-child(3)", until: ".step" },
  Locks: { on: ".sides button:last-child", until: ".of-locks .item" },
  "Town again": { on: "#tabs button:nth-child(2)", until: "[data-place]" },
  "All cards": { on: ".finding button", until: ".listed" },
  Now: { on: "#tabs button:nth-child(1)", until: "#story .newest" },
};

/** Runs in the page. */
function timeNextTap(until) {
  const frame = () => new Promise(requestAnimationFrame);
  const time = async ({ timeStamp }) => {
    do {
      await frame();
      if (performance.now() - timeStamp > 20_000) throw new Error(`No ${until} came.`);
    } while (!document.querySelector(until));
    // A task that is posted in a frame runs once that has been laid out and painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - timeStamp;
  };
  window.tapped = new Promise((resolve) =>
    addEventListener("click", (click) => resolve(time(click)), { capture: true, once: true }),
  );
}

async function measure(browser, file) {
  const hub = await Hub.serve("--open");
  await hub.stop();
  copyFileSync(file, join(hub.home, "table.garou"));
  hub.flags = ["--open"];
  await hub.start();
  const screen = await Screen.open(browser, PHONE, { isTapped: false });
  try {
    const { page } = screen;
    await screen.join(`http://${hub.address}/`, "Bruno");
    await screen.type("pc Bruno: one, two, three");
    await screen.type("go Stop 101 from=Stop 100");
    await page.waitForFunction(() => document.fonts.size > 0);
    const devtools = await screen.context.newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });

    const times = Object.fromEntries(Object.keys(TAPS).map((name) => [name, []]));
    for (let tries = 0; tries < TRIES; tries++) {
      for (const [name, { on, until }] of Object.entries(TAPS)) {
        await screen.settled();
        await sleep(REST_MS);
        await page.evaluate(timeNextTap, until);
        await page.locator(on).first().tap();
        times[name].push(await page.evaluate("tapped"));
      }
    }
    return times;
  } finally {
    await screen.context.close();
    await hub.end();
  }
}

const browser = await launch();
for (const file of process.argv.slice(2)) {
  const rows = {};
  for (const [name, times] of Object.entries(await measure(browser, file))) {
    const median = Math.round(times.toSorted((one, other) => one - other)[TRIES >> 1]);
    rows[name] = {
      "median ms": median,
      "first ms": Math.round(times[0]),
      met: median <= TARGET_MS,
    };
  }
  console.log(file);
  console.table(rows);
}
await browser.close();

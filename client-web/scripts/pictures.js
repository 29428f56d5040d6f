// Remakes the pictures in docs/images. Given a folder, it saves every view there instead, light and dark.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEVICES, Screen, launch } from "../tests/browser.js";
import { Hub } from "../tests/hub.js";
import { tour } from "../tests/tour.js";
import { FIRST_NIGHT, PCS } from "../tests/town.js";

const PICTURED = { "player-door": "dark", "player-rolled": "light", "player-locks": "dark" };

async function shoot({ page }, colorScheme, path) {
  await page.emulateMedia({ colorScheme });
  return page.screenshot({ path });
}

function savePicture(name, input) {
  const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  execFileSync("pngquant", ["--force", "--strip", "--output", path, "-"], { input });
}

async function saveEveryView(browser, folder) {
  for (const [size, device] of Object.entries(DEVICES)) {
    await tour(browser, device, async (view, screen) => {
      for (const scheme of ["light", "dark"]) {
        await shoot(screen, scheme, join(folder, `${size}-${scheme}-${view}.png`));
      }
    });
  }
}

async function remakePhones(browser) {
  const shots = {};
  const keep = async (view, screen) => {
    if (view in PICTURED) shots[view] = await shoot(screen, PICTURED[view]);
  };
  await tour(browser, { ...DEVICES.phone, deviceScaleFactor: 1.5 }, keep);
  const page = await browser.newPage({ viewport: { width: 1164, height: 656 } });
  const phones = Object.keys(PICTURED).map(
    (view) => `<img src="data:image/png;base64,${shots[view].toString("base64")}">`,
  );
  await page.setContent(`<style>
    body { display: flex; justify-content: space-between; margin: 0 }
    img { width: 360px; border: 8px solid #3b4058; border-radius: 22px; background: #3b4058 }
  </style>${phones.join("")}`);
  savePicture("phone", await page.screenshot({ omitBackground: true }));
}

/** A player's board, on which Bruno has stopped for the lantern and is too late for the miller. */
async function remakeBoard(browser) {
  const hub = await Hub.serve();
  try {
    const viewport = { width: 1366, height: 768 };
    const anne = await Screen.open(browser, { viewport, deviceScaleFactor: 2 });
    await anne.join(hub.invitation(), "Anne");
    await anne.type(PCS.Anne);
    await anne.settled();
    hub.types("Bruno", PCS.Bruno);
    hub.types("GM", ...FIRST_NIGHT, "loop");
    hub.types("Bruno", "route Bruno: go church; take lantern; wait 21:10; go mill; face loft d6");
    await anne.turnTo("Board");
    await anne.sees("late", ".board");
    await anne.page.mouse.move(0, 0);
    const [view, board] = await Promise.all(
      ["#view", ".board"].map((part) => anne.page.locator(part).boundingBox()),
    );
    const clip = { x: 0, y: 0, width: view.width, height: board.y + board.height + board.x };
    savePicture("board", await anne.page.screenshot({ clip }));
  } finally {
    await hub.end();
  }
}

/** The GM's screen as the pack's first events come due. */
async function remakeScreen(browser) {
  const hub = await Hub.serve("--pack", "saint-aubrac");
  try {
    for (const [name, pc] of Object.entries(PCS)) hub.types(name, pc);
    hub.types("GM", "move anne: mill", "move bruno: square", "time 21:00");
    hub.types("Anne", "face Wolf at the mill d6: a pitchfork");
    const gm = await Screen.open(browser, { ...DEVICES.laptop, deviceScaleFactor: 1.5 });
    await gm.joinWithKey(hub);
    await gm.turnTo("Screen");
    await gm.settled();
    await gm.page.mouse.move(0, 0);
    savePicture("screen", await gm.page.screenshot());
  } finally {
    await hub.end();
  }
}

const [folder] = process.argv.slice(2);
const browser = await launch();
try {
  if (folder) await saveEveryView(browser, folder);
  else for (const remake of [remakeBoard, remakeScreen, remakePhones]) await remake(browser);
} finally {
  await browser.close();
}

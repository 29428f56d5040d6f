// Remakes the pictures in docs/images. Given a folder, it saves every view there instead, light and dark.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEVICES, Screen, launch } from "../tests/browser.js";
import { Hub } from "../tests/hub.js";
import { tour, TOURS } from "../tests/tour.js";
import { FIRST_NIGHT, PCS } from "../tests/town.js";

const PICTURED_PHONE = { width: 390, height: 844 };

async function shoot(screen, colorScheme, path) {
  await screen.page.emulateMedia({ colorScheme });
  await screen.page.mouse.move(0, 0);
  if (await screen.page.locator("#room").count()) {
    await screen.page.waitForFunction(() => document.fonts.size > 0);
  }
  await screen.settled();
  return screen.page.screenshot({ path, animations: "disabled" });
}

function savePicture(name, input) {
  const path = fileURLToPath(new URL(`../../docs/images/${name}.png`, import.meta.url));
  execFileSync("pngquant", ["--force", "--strip", "--output", path, "-"], { input });
}

async function saveEveryView(browser, folder) {
  for (const size of ["phone", "laptop"]) {
    for (const stops of Object.values(TOURS)) {
      await tour(browser, DEVICES[size], stops, async (view, screen) => {
        for (const scheme of ["light", "dark"]) {
          await shoot(screen, scheme, join(folder, `${size}-${scheme}-${view}.png`));
        }
      });
    }
  }
}

/** Follows the first move of a hard night, until a monster is met. */
async function remakePhones(browser) {
  const hub = await Hub.serve("--pack", "new-town", "--no-gm");
  const shots = [];
  try {
    const device = { ...DEVICES.phone, viewport: PICTURED_PHONE, deviceScaleFactor: 1.5 };
    const anne = await Screen.open(browser, device);
    await anne.join(hub.invitation(), "Anne");
    await anne.settled();
    while (!(await anne.page.locator(".matter.of-peril").count())) {
      await anne.touch(anne.page.locator("#moves button").first());
      await anne.settled();
    }
    shots.push(await shoot(anne, "dark"));

    await anne.turnTo("Town");
    shots.push(await shoot(anne, "light"));
    await anne.turnTo("Clues");
    for (const at of [0, 1, 5, 7, 7, 9, 14, 15]) {
      await anne.touch(anne.page.locator(".mark").nth(at));
      await anne.settled();
    }
    shots.push(await shoot(anne, "dark"));
  } finally {
    await hub.end();
  }
  const { width, height } = PICTURED_PHONE;
  const page = await browser.newPage({ viewport: { width: 3 * width + 84, height: height + 16 } });
  const phones = shots.map(
    (shot) => `<img src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  await page.setContent(`<style>
    body { display: flex; justify-content: space-between; margin: 0 }
    img { width: ${width}px; border: 8px solid #3b4058; border-radius: 22px; background: #3b4058 }
  </style>${phones.join("")}`);
  savePicture("phone", await page.screenshot({ omitBackground: true }));
}

/** A player's Night, in which Bruno has stopped for the lantern and is too late for the miller. */
async function remakeBoard(browser) {
  const hub = await Hub.serve();
  try {
    const anne = await Screen.open(browser, { ...DEVICES.laptop, deviceScaleFactor: 1.5 });
    await anne.join(hub.invitation(), "Anne");
    await anne.type(PCS.Anne);
    await anne.settled();
    hub.types("Bruno", PCS.Bruno);
    hub.types("GM", ...FIRST_NIGHT, "loop");
    hub.types("Bruno", "route Bruno: go church; take lantern; wait 21:10; go mill; face loft d6");
    await anne.turnTo("Night");
    await anne.sees("late", ".steps");
    savePicture("board", await shoot(anne, "light"));
  } finally {
    await hub.end();
  }
}

/** The GM's Now, as the pack's first attack comes due. */
async function remakeScreen(browser) {
  const hub = await Hub.serve("--pack", "saint-aubrac");
  try {
    for (const [name, pc] of Object.entries(PCS)) hub.types(name, pc);
    hub.types("GM", "event anne: a dog stops barking", "event bruno: a glass falls");
    hub.types("GM", "move anne: sheepfold", "move bruno: square", "time 21:30");
    const gm = await Screen.open(browser, { ...DEVICES.laptop, deviceScaleFactor: 1.5 });
    await gm.joinWithKey(hub);
    await gm.page.locator("[data-place]").first().waitFor();
    savePicture("screen", await shoot(gm, "dark"));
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

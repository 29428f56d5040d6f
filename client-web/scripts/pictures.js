// Remakes docs/images/phone.png. Given a folder, it saves every view there instead, light and dark.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DEVICES, launch } from "../tests/browser.js";
import { tour } from "../tests/tour.js";

const PICTURE = fileURLToPath(new URL("../../docs/images/phone.png", import.meta.url));
const PICTURED = { "player-door": "dark", "player-rolled": "light", "player-locks": "dark" };

async function shoot({ page }, colorScheme, path) {
  await page.emulateMedia({ colorScheme });
  return page.screenshot({ path });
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

async function remakePicture(browser) {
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
  const input = await page.screenshot({ omitBackground: true });
  execFileSync("pngquant", ["--force", "--strip", "--output", PICTURE, "-"], { input });
}

const [folder] = process.argv.slice(2);
const browser = await launch();
try {
  await (folder ? saveEveryView(browser, folder) : remakePicture(browser));
} finally {
  await browser.close();
}

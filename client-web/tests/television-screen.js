// A television at a table, and what is wrong with its screen.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Screen } from "./browser.js";
import { GAROU } from "./hub.js";

export const SMALL_TELEVISION = { viewport: { width: 1280, height: 720 } };
export const EIGHT_PCS = [
  ...["Anne Duval", "Bruno Roche", "Carla Petit", "Denis Marchand", "Élodie Garnier"],
  ...["Félix Beaumont", "Gisèle Fontaine", "Honoré de la Tour"],
];
export const PLACES =
  `Inn, Farm, Old Mill, Church, Deep Woods, Doctor's House, Graveyard, Crossroads,
  Lake, School, Manor, Well, Gallows Hill, Bakery, Stables, Jail, Widow Marchand's Cottage, Town Hall,
  Ruined Abbey of Saint Bartholomew the Less, Hunting Lodge, Cave, Market, Orchard, Watchtower, Bank,
  Station, Fairground, Post Office, Hospital, Standing Stones, North Gate, Granary, Vineyard,
  Llanfairpwllgwyngyllgogerychwyrndrobwll, 月光の塔, Library, Forge, Castle, Cornfield, Bridge`
    .split(/,\s+/)
    .map((name) => `The ${name}`);

/** Returns the pack's file. */
export function newTown(folder, seed, size) {
  const file = join(folder, `${seed}.toml`);
  const wish = ["--seed", String(seed), "--size", size, "--output", file];
  execFileSync(GAROU, ["town", ...wish], { stdio: "pipe" });
  return file;
}

export function makingPcs(names, place) {
  return names.flatMap((pc) => [`pc ${pc}: midwife, a bad knee, bees`, `move ${pc}: ${place}`]);
}

export async function openTelevision(browser, device = {}) {
  return Screen.open(browser, { ...SMALL_TELEVISION, ...device }, { isTapped: false });
}

/** Waits until all that the hub has sent is drawn, in its own type. */
export async function drawn({ page }) {
  await page.waitForFunction(() => {
    const hasFonts = [...document.fonts].some(({ family }) => family.includes("Fell"));
    return hasFonts && document.querySelector(".tv-frame") && window.garou.seat.panels.isSettled;
  });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

/** Text that is small, cut, or on top of other text. */
export function flaws({ page }) {
  return page.evaluate(() => {
    const isWithin = (inner, outer) =>
      inner.left >= outer.left - 1 &&
      inner.right <= outer.right + 1 &&
      inner.top >= outer.top - 1 &&
      inner.bottom <= outer.bottom + 1;
    const meet = (one, other) =>
      Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
      Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

    const found = [];
    const lines = [];
    const texts = document.createTreeWalker(document.querySelector(".tv"), NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const { data, parentElement: holder } = texts.currentNode;
      if (!data.trim() || !holder.checkVisibility() || holder.closest(".pic-spoken")) continue;
      const size = parseFloat(getComputedStyle(holder).fontSize);
      if (size < 20) found.push(`${size} px: ${data}`);

      const range = new Range();
      range.selectNode(texts.currentNode);
      const frame = holder.closest(".tv-pages, .tv-pcs, .tv-sky, .tv-stage, .tv-telling, .tv");
      const edges = frame.getBoundingClientRect();
      for (const { left, right, top, bottom } of range.getClientRects()) {
        const isOverleaf = left >= edges.right - 1 || right <= edges.left + 1;
        if (right === left || (isOverleaf && frame.matches(".tv-pages"))) continue;
        // A font's own box is taller than its letters.
        const middle = (top + bottom) / 2;
        const box = { left, right, top: middle - size / 2, bottom: middle + size / 2 };
        if (!isWithin(box, edges)) found.push(`cut: ${data}`);
        lines.push({ data, holder, box });
      }
    }

    const isCovered = ({ holder }) =>
      holder.closest(".pic-map") && document.querySelector(".tv-unmasked");
    const shown = lines.filter((line) => !isCovered(line));
    for (const [at, one] of shown.entries()) {
      const under = shown.slice(at + 1).filter((other) => meet(one.box, other.box));
      found.push(...under.map((other) => `${one.data} meets ${other.data}`));
    }
    return found;
  });
}

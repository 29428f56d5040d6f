// Panels are laid out by the hub, and go stale with any news.

import { heldPanel } from "./lean.js";
import { on, send } from "./link.js";
import { changed, table } from "./table.js";

/** The words that each slot was last asked for with, since the last news. @type {Map<string, string>} */
const asked = new Map();
/**
 * A panel does not say what it answers, but answers come in order.
 * @type {((panel?: Wire.Panel) => void)[]}
 */
const takers = [];

/**
 * The panel as it is now, which news will not refresh. There is none while the link is down.
 * @param {string} name
 * @returns {Promise<Wire.Panel | undefined>}
 */
export function askPanel(name, words = "") {
  return new Promise((resolve) => {
    if (!table.isLive) return resolve(undefined);
    takers.push(resolve);
    send({ type: "panel", name, words, held: heldPanel(name) });
  });
}

/**
 * The panel as it was last sent. A fresh one is asked for if need be.
 * @param {string} name
 * @param {string} [slot] Where it is kept, if two of one name are wanted at once.
 */
export function wantPanel(name, words = "", slot = name) {
  if (table.isLive && asked.get(slot) !== words) {
    asked.set(slot, words);
    takers.push((panel) => panel && table.panels.set(slot, { panel, words }));
    send({ type: "panel", name, words, held: heldPanel(slot) });
  }
  const held = table.panels.get(slot);
  return held?.words === words ? held.panel : undefined;
}

/** For what changes with time alone. */
export function outdatePanels() {
  asked.clear();
  changed();
}

function dropTakers() {
  for (const take of takers.splice(0)) take();
}

on("panel", (panel) => {
  takers.shift()?.(panel);
  changed();
});
on("table", dropTakers);
on("lost", dropTakers);
on("news", () => asked.clear());
on("welcome", () => asked.clear());

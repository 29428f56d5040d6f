// Panels are laid out by the hub, and go stale with any news.

import { hear, send } from "./link.js";
import { table } from "./table.js";

/** The words that each panel was last asked for with, since the last news. */
const asked = new Map();

/** The panel as it was last sent. A fresh one is asked for if need be. @param {string} name */
export function wantPanel(name, words = "") {
  if (table.isLive && asked.get(name) !== words) {
    asked.set(name, words);
    send({ type: "panel", name, words });
  }
  return table.panels.get(name);
}

hear("news", () => asked.clear());
hear("welcome", () => asked.clear());

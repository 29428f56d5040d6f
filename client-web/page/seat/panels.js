// Panels are laid out by the hub, and go stale with any news.

import { on, send } from "./link.js";
import { changed, table } from "./table.js";

/** The words that each panel was last asked for with, since the last news. @type {Map<string, string>} */
const asked = new Map();
/** A panel does not say what it answers, but answers come in order. @type {string[]} */
let awaitedWords = [];

/** The panel as it was last sent. A fresh one is asked for if need be. @param {string} name */
export function wantPanel(name, words = "") {
  if (table.isLive && asked.get(name) !== words) {
    asked.set(name, words);
    awaitedWords.push(words);
    send({ type: "panel", name, words });
  }
  const held = table.panels.get(name);
  return held?.words === words ? held.panel : undefined;
}

on("panel", (panel) => {
  table.panels.set(panel.name, { panel, words: awaitedWords.shift() });
  changed();
});
on("table", () => (awaitedWords = []));
on("news", () => asked.clear());
on("welcome", () => asked.clear());

// A list in a sheet, of which one row at a time is unfolded to show what can be done with it.

import { wantPanel } from "../seat/panels.js";
import { changed, table } from "../seat/table.js";
import { awaited } from "./awaited.js";
import { button, keyed, make, withAttributes } from "./elements.js";
import { offerButtons } from "./offers.js";

/** @param {"line" | "seat"} panelName Of the panel that has a row's actions. */
export function unfolding(panelName) {
  /** @type {string | undefined} */
  let unfolded;
  const actions = (/** @type {string} */ id) => {
    const panel = wantPanel(panelName, id);
    if (!panel) return awaited();
    return offerButtons(panel.offers) ?? make("p", "about", "You can do nothing with this one.");
  };
  /** @param {string} id @param {string} classes @param {import("./elements.js").Child} face */
  return (id, classes, face) => {
    if (table.isWatcher) return make("p", classes, face);
    const isOpen = unfolded === id;
    const toggle = button(`${classes} unfolds`, face, () => {
      unfolded = isOpen ? undefined : id;
      changed();
    });
    withAttributes(toggle, { "aria-expanded": isOpen });
    return keyed(id, make("div", "unfolding", toggle, isOpen && actions(id)));
  };
}

// The one sheet that is laid over the table: a form, a card, a question. Only the user opens it.

import { changed } from "../seat/table.js";
import { byId, make, withAttributes } from "./elements.js";
import { iconButton } from "./icons.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));

/**
 * @typedef {object} Hooks
 * @property {() => void} [repaint] Runs when the table changes.
 * @property {() => void} [closed] Runs when the sheet is put away or replaced.
 * @property {() => void} [dismissed] Runs when the user backs out of it.
 * @property {boolean} [isPoster] It is made to be shown to the room, so it covers everything else.
 */

/** @type {Hooks} */
let hooks = {};

/** @param {string} title @param {import("./elements.js").Child} body @param {Hooks} [given] */
export function openSheet(title, body, given = {}) {
  closeSheet();
  hooks = given;
  const heading = withAttributes(make("h2", "", title), { id: "sheet-title" });
  sheet.append(
    make("div", "sheet-head", heading, iconButton("close", "Close", dismissSheet)),
    withAttributes(make("div", "sheet-body", body), {
      tabindex: 0,
      role: "group",
      "aria-label": title,
    }),
    // The page's own live region is inert while a sheet is open.
    withAttributes(make("div", "unseen"), { id: "sheet-announcements", "aria-live": "polite" }),
  );
  document.body.classList.toggle("showing-poster", isPosterShown());
  sheet.showModal();
  sheet.focus();
  changed();
  hooks.repaint?.();
}

export function closeSheet() {
  const { closed } = hooks;
  hooks = {};
  sheet.close();
  sheet.replaceChildren();
  document.body.classList.remove("showing-poster");
  closed?.();
}

export function dismissSheet() {
  const { dismissed } = hooks;
  closeSheet();
  dismissed?.();
}

export function isSheetOpen() {
  return sheet.open;
}

export function isPosterShown() {
  return hooks.isPoster ?? false;
}

export function repaintSheet() {
  hooks.repaint?.();
}

// Escape and a phone's back gesture close the dialog by themselves.
sheet.onclose = () => {
  if (!sheet.open) dismissSheet();
};
sheet.onclick = (/** @type {MouseEvent} */ event) => {
  // A stray tap must not cost what was typed in a form, or uncover what a poster hides.
  if (event.target === sheet && !sheet.querySelector("form") && !isPosterShown()) dismissSheet();
};

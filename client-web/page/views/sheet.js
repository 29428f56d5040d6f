// The one sheet that is laid over the table: a form, a card, a question. Only the user opens it.

import { make, marked, part } from "./elements.js";
import { iconButton } from "./icons.js";

const sheet = /** @type {HTMLDialogElement} */ (part("sheet"));

/**
 * @typedef {object} Life
 * @property {() => void} [repaint] Runs when the table changes.
 * @property {() => void} [closed] Runs when the sheet is put away or replaced.
 * @property {() => void} [dismissed] Runs when the user backs out of it.
 * @property {boolean} [isPoster] It is made to be shown to the room, so it covers everything else.
 */

/** @type {Life} */
let life = {};

/** @param {string} title @param {import("./elements.js").Child} body @param {Life} [hooks] */
export function openSheet(title, body, hooks = {}) {
  closeSheet();
  life = hooks;
  const heading = marked(make("h2", "", title), { id: "sheet-title" });
  sheet.append(
    make("div", "sheet-head", heading, iconButton("close", "Close", dismissSheet)),
    marked(make("div", "sheet-body", body), { tabindex: 0, role: "group", "aria-label": title }),
    // The page's own live region is inert while a sheet is open.
    marked(make("div", "unseen"), { id: "sheet-crier", "aria-live": "polite" }),
  );
  document.body.classList.toggle("showing-poster", isPosterShown());
  sheet.showModal();
  sheet.focus();
  life.repaint?.();
}

export function closeSheet() {
  const { closed } = life;
  life = {};
  sheet.close();
  sheet.replaceChildren();
  document.body.classList.remove("showing-poster");
  closed?.();
}

export function dismissSheet() {
  const { dismissed } = life;
  closeSheet();
  dismissed?.();
}

export function isSheetOpen() {
  return sheet.open;
}

export function isPosterShown() {
  return life.isPoster ?? false;
}

export function repaintSheet() {
  life.repaint?.();
}

// Escape and a phone's back gesture close the dialog by themselves.
sheet.onclose = () => {
  if (!sheet.open) dismissSheet();
};
sheet.onclick = (/** @type {MouseEvent} */ event) => {
  // A stray tap must not cost what was typed in a form, or uncover what a poster hides.
  if (event.target === sheet && !sheet.querySelector("form") && !isPosterShown()) dismissSheet();
};

// The slip above the input line: a refusal, an act's follow-ups, or news while the log is out of sight.

import { isVeiled } from "../seat/table.js";
import { fill, make, part } from "./elements.js";
import { iconButton } from "./icons.js";
import { isPosterShown } from "./sheet.js";

const CRIED_LINES = 20;
const slip = part("slip");

/** @param {"refusal" | "news"} kind @param {import("./elements.js").Children} children */
export function showSlip(kind, ...children) {
  slip.className = kind;
  fill(slip, make("div", "", children), iconButton("close", "Dismiss", clearSlip));
}

export function clearSlip() {
  slip.className = "";
  slip.replaceChildren();
}

export function isRefusalShown() {
  return slip.className === "refusal";
}

/**
 * Acts that a dropped link held are answered together, so a refusal joins those on show.
 * @param {string} text
 * @param {import("./elements.js").Child} [offers]
 */
export function complain(text, offers) {
  const earlier = isRefusalShown() ? [...(slip.firstChild?.childNodes ?? [])] : [];
  clearSlip();
  showSlip("refusal", earlier, make("p", "", text), offers);
  cry(text);
}

/** Tells a screen reader, unless the table is hidden from the eye too. @param {string} text */
export function cry(text) {
  if (isPosterShown() || isVeiled()) return;
  const crier = document.getElementById("sheet-crier") ?? part("crier");
  crier.append(make("p", "", text));
  if (crier.children.length > CRIED_LINES) crier.firstChild?.remove();
}

export function clearCrier() {
  for (const id of ["crier", "sheet-crier"]) document.getElementById(id)?.replaceChildren();
}

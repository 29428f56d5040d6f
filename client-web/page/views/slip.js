// The slip above the input line: a refusal, an act's follow-ups, or news while the log is out of sight.

import { fill, make, part } from "./elements.js";
import { iconButton } from "./icons.js";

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

/** @param {string} text */
export function complain(text) {
  showSlip("refusal", make("p", "", text));
  cry(text);
}

/** Tells a screen reader. @param {string} text */
export function cry(text) {
  const crier = document.getElementById("sheet-crier") ?? part("crier");
  crier.append(make("p", "", text));
  if (crier.children.length > CRIED_LINES) crier.firstChild?.remove();
}

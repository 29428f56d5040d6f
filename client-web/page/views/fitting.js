// Nobody scrolls a television. What is too large for its frame is set smaller, and what would then
// be too small to read is dealt into pages that turn by themselves.

import { table } from "../seat/table.js";
import { keyed, make, wideScreen } from "./elements.js";

const PAGE_MS = 9000;
/** Text is never set smaller than this. A map or a board cannot be cut, so it may be. */
const SMALLEST_PAGED = 0.85;
const SMALLEST_WHOLE = 0.25;
const HALVINGS = 6;

/** Which page each frame shows, and since when. @type {WeakMap<Element, { page: number, since: number }>} */
const turns = new WeakMap();

export function isTelevision() {
  return table.isWatcher && wideScreen.matches;
}

/**
 * On a television, a frame that its content is fitted to. Elsewhere, just the content.
 * @param {string} name
 * @param {"paged" | "whole"} way
 * @param {import("./elements.js").Child} content
 */
export function framed(name, way, content) {
  if (!isTelevision()) return content;
  const folio = make("p", "folio label");
  return keyed(
    `frame ${name}`,
    make("div", `frame ${way} for-${name}`, make("div", "", content), folio),
  );
}

/** @param {HTMLElement} sheet @param {number} scale */
function setScale(sheet, scale) {
  sheet.style.cssText = `width: ${100 / scale}%; height: ${100 / scale}%; scale: ${scale}`;
}

/** The largest scale at which it fits, or else the least. @param {HTMLElement} sheet @param {number} least @param {() => boolean} fits */
function shrink(sheet, least, fits) {
  let [small, large] = [least, 1];
  setScale(sheet, 1);
  if (fits()) return;
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (small + large) / 2;
    setScale(sheet, middle);
    if (fits()) small = middle;
    else large = middle;
  }
  setScale(sheet, small);
}

/**
 * The largest parts that are short enough to be kept whole.
 * @param {Element} parent
 * @param {number} tallest
 * @returns {Element[]}
 */
function piecesOf(parent, tallest) {
  return [...parent.children].flatMap((child) => {
    const { height } = child.getBoundingClientRect();
    const isWhole = height <= tallest || child.matches("p, h2, h3") || !child.firstElementChild;
    return !height || !isWhole ? piecesOf(child, tallest) : [child];
  });
}

/** Shows the page whose turn it is, and hides what its edges would cut. @param {HTMLElement} frame @param {HTMLElement} sheet */
function deal(frame, sheet) {
  const folio = /** @type {HTMLElement} */ (frame.lastElementChild);
  folio.textContent = "1";
  const [origin, height] = [frame.getBoundingClientRect().top, folio.offsetTop];
  const pieces = piecesOf(sheet, 0.75 * height).map((piece) => {
    const { top, bottom } = piece.getBoundingClientRect();
    // A heading goes with what is under it.
    const next = piece.matches(".label") && piece.nextElementSibling?.getBoundingClientRect();
    const isKept = next && next.bottom - top < height;
    return { piece, top: top - origin, bottom: (isKept ? next.bottom : bottom) - origin };
  });
  const starts = [0];
  for (const { top, bottom } of [...pieces].sort((one, other) => one.top - other.top)) {
    const start = starts[starts.length - 1];
    if (bottom > start + height && top > start) starts.push(top);
  }
  const turn = turns.get(frame) ?? { page: 0, since: Date.now() };
  const isHeld = frame.matches(":focus-within");
  const focused = pieces.find(({ piece }) => piece.contains(document.activeElement));
  if (focused) turn.page = starts.filter((start) => start <= focused.top).length - 1;
  if (!isHeld && Date.now() - turn.since >= PAGE_MS) {
    [turn.page, turn.since] = [turn.page + 1, Date.now()];
  }
  turn.page = Math.max(0, turn.page) % starts.length;
  turns.set(frame, turn);
  const start = starts[turn.page];
  sheet.style.translate = `0 ${-start}px`;
  for (const { piece, top, bottom } of pieces) {
    const isCut = top < start - 1 || (bottom > start + height + 1 && top > start + 1);
    piece.classList.toggle("overleaf", isCut);
  }
  folio.textContent = `Page ${turn.page + 1} of ${starts.length}`;
}

/** @param {HTMLElement} frame */
function fit(frame) {
  const sheet = /** @type {HTMLElement} */ (frame.firstElementChild);
  const fitsAcross = () => sheet.scrollWidth <= sheet.clientWidth + 1;
  const fits = () => fitsAcross() && sheet.scrollHeight <= sheet.clientHeight + 1;
  for (const piece of sheet.querySelectorAll(".overleaf")) piece.classList.remove("overleaf");
  frame.lastElementChild?.replaceChildren();
  shrink(sheet, frame.matches(".whole") ? SMALLEST_WHOLE : SMALLEST_PAGED, fits);
  if (fits()) return;
  shrink(sheet, SMALLEST_WHOLE, fitsAcross);
  deal(frame, sheet);
}

export function fitFrames() {
  for (const frame of document.querySelectorAll(".frame")) {
    if (frame instanceof HTMLElement && frame.offsetParent) fit(frame);
  }
}

setInterval(() => document.querySelector(".folio:not(:empty)") && fitFrames(), PAGE_MS / 9);
addEventListener("resize", fitFrames);
addEventListener("focusin", fitFrames);

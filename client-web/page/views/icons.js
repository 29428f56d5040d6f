// Pen strokes on a square of 24.

import { button, svgElement, withAttributes } from "./elements.js";

/** @type {Record<string, string>} */
const STROKES = {
  table: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  cards: "M3 8h15v12H3zM6 8V4h15v12h-3M6 12h9M6 16h6",
  locks: "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4M12 15v2",
  timeline: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  threads: "M2 19c7 1 14-3 14-10 0-6-8-6-8 0 0 7 7 11 14 10",
  fates: "M12 20C-3 10 7-1 12 8c5-9 15 2 0 12z",
  board: "M3 4v16M6 7h8M10 12h11M6 17h5M15 17h3",
  screen: "M2 7l6-2h8l6 2v12l-6-2H8l-6 2zM8 5v12M16 5v12",
  notebook: "M6 3h14v18H6zM3 7h5M3 12h5M3 17h5M11 8h6M11 12h4",
  earlier: "M15 5l-7 7 7 7",
  later: "M9 5l7 7-7 7",
  seats:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  curtain: "M2 4h20M4 4v17h4c0-3-1-5-4-7 5-1 8-5 8-10M20 4v17h-4c0-3 1-5 4-7-5-1-8-5-8-10",
  more: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  north: "M12 2l5 20-5-5-5 5zM12 2v15",
};

/** @param {string} name */
export function icon(name) {
  const stroke = svgElement("path", { d: STROKES[name] ?? STROKES.cards });
  return svgElement("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, stroke);
}

/** @param {string} name @param {string} label @param {() => void} press */
export function iconButton(name, label, press) {
  return withAttributes(button("bare", icon(name), press), { "aria-label": label, title: label });
}

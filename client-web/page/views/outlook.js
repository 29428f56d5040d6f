// The board's forecast: who would live, what clashes, and which dice it hangs on.

import { changed } from "../seat/table.js";
import { stamped } from "./ahead.js";
import { button, keyed, make, withAttributes } from "./elements.js";

/** A phone shows the start of each part, and leaves the rest of its screen to the lanes. */
let isUnfolded = false;

/** @param {Wire.Panel} panel @param {string} name */
function sectionOf({ sections = [] }, name) {
  const { heading, rows = [] } = sections.find((section) => section.name === name) ?? {};
  return { name, heading, lines: rows.map(({ text = [] }) => text) };
}

/** @param {Wire.Panel} panel */
export function headline(panel) {
  const [first = []] = sectionOf(panel, "forecast").lines;
  return withAttributes(make("p", "headline", stamped(first)), { role: "status" });
}

/** @param {ReturnType<sectionOf>} section */
function part({ name, heading, lines }) {
  const rows = lines.map((line) => [make("p", "", stamped(line)), " "]);
  const title = heading && [make("h3", "label", heading), " "];
  return lines.length > 0 && keyed(name, make("div", `part of-${name}`, title, rows));
}

/** @param {Wire.Panel} panel */
export function outlook(panel) {
  const [fates, ...rest] = ["forecast", "clashes", "rolls"].map((name) => sectionOf(panel, name));
  const parts = [{ ...fates, lines: fates.lines.slice(1) }, ...rest].map(part).filter(Boolean);
  const hasMore = fates.lines.length > 2 || rest.some(({ lines }) => lines.length > 0);
  const toggle = button("quiet unfold", isUnfolded ? "Less" : "More", () => {
    isUnfolded = !isUnfolded;
    changed();
  });
  return make(
    "div",
    isUnfolded || !hasMore ? "outlook card" : "outlook card folded",
    headline(panel),
    parts.length > 0 && [
      hasMore && withAttributes(toggle, { "aria-expanded": isUnfolded }),
      withAttributes(make("div", "parts", parts), {
        tabindex: 0,
        role: "group",
        "aria-label": "Forecast",
      }),
    ],
  );
}

// The GM's screen: all that it takes to run a night, in sight at once on a laptop.

import { wantPanel } from "../seat/panels.js";
import { isConcealed } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { aheadRow, pickUp, stamped } from "./ahead.js";
import { awaited } from "./awaited.js";
import { button, keyed, make, wideScreen, withAttributes } from "./elements.js";
import { townMap } from "./map.js";
import { tray } from "./moving.js";
import { offerButtons } from "./offers.js";
import { plain, words } from "./words.js";

/** Sections that have a place of their own. The rest are listed beside the map. */
const LAID_OUT = ["clock", "where"];
const TIMED = ["ahead", "unrevealed"];

export function hasScreen() {
  const hasNight = table.tabs.some(({ name }) => name === "map");
  return Boolean(table.status.gm) && hasNight && wideScreen.matches && !isConcealed();
}

/** @param {Wire.Row} row */
function clock({ text, details = [], offers }) {
  const next = details.map((line) => make("p", "", stamped(line)));
  return make(
    "div",
    "screen-clock card",
    make("b", "", words(text)),
    make("div", "", next),
    offerButtons(offers),
  );
}

/** @param {Wire.Section} section */
function list({ name = "", heading = "", rows = [] }) {
  const untimed = (/** @type {Wire.Row} */ { text = [], offers }) => {
    const face = make("span", "", stamped(text));
    const row = offers
      ? button("event untimed", face, () => pickUp(heading, text, offers))
      : make("p", "event untimed", face);
    return keyed(plain(text), row);
  };
  const shown = rows.map(TIMED.includes(name) ? aheadRow : untimed);
  const body = make("div", "", shown);
  withAttributes(body, { tabindex: 0, role: "group", "aria-label": heading });
  return keyed(name, make("div", `ahead of-${name}`, make("h3", "label", heading), body));
}

export function screenPage() {
  const [panel, town] = [wantPanel("screen"), wantPanel("map")];
  if (!panel || !town) return awaited();
  const { sections = [] } = panel;
  const whereabouts = make(
    "div",
    "whereabouts",
    make("h3", "label", "Where everybody is"),
    town.map
      ? [townMap(town.map), tray(town.map)]
      : make("p", "about", "No places yet. Add one, and people can be dragged to it."),
  );
  const lists = sections.filter(({ name = "" }) => !LAID_OUT.includes(name)).map(list);
  return keyed(
    "parts",
    make(
      "div",
      "screen",
      sections.find(({ name }) => name === "clock")?.rows?.map(clock),
      whereabouts,
      make("div", "lists", lists),
    ),
  );
}

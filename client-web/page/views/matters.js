// What waits for this seat, above the input line on every tab: each matter with its ways to settle it.

import { isOnItsWay } from "../seat/acts.js";
import { outdatePanels } from "../seat/panels.js";
import { table } from "../seat/table.js";
import { matters, putAway, secondsUntil } from "../seat/waiting.js";
import { stamped } from "./ahead.js";
import { announce } from "./announce.js";
import { button, byId, fill, keyed, make, wideScreen, withAttributes } from "./elements.js";
import { iconButton } from "./icons.js";
import { offerButtons } from "./offers.js";
import { isTraitInSight } from "./pcs.js";
import { closeSheet, openSheet } from "./sheet.js";
import { lines } from "./words.js";

/** @type {Record<string, string>} */
const TITLES = {
  roll: "Open roll",
  loan: "You could help",
  twist: "Twist",
  due: "Event",
  review: "Scene over",
  whisper: "Whisper",
  deadline: "Deadline",
  objection: "Objection",
  peril: "Danger",
  ahead: "Ahead of the others",
  turn: "Your turn",
};
/** With more than this, the last place goes to a button that opens them all. */
const OFFERS_IN_SIGHT = 6;
const PANEL_REFRESH_SECONDS = 20;

/** @type {string[]} */
let announced = [];

/** @param {Wire.Pending} matter */
function titleOf({ kind = "" }) {
  return TITLES[kind] ?? "Waiting";
}

/** @param {number} until */
function timeLeft(until) {
  const seconds = secondsUntil(until);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours > 0) return `${hours} h ${minutes} min left`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")} left`;
}

/** @param {Wire.Pending} matter */
function countdown({ until }) {
  if (!until) return undefined;
  const timer = make("b", "countdown", timeLeft(until));
  return [" ", withAttributes(timer, { role: "timer", "data-until": until })];
}

/** @param {Wire.Pending} matter @param {boolean} isWhole */
function matterCard(matter, isWhole) {
  const { id, kind, text = [], details, offers: all = [], may_put_away } = matter;
  const isByItsTraits = kind === "roll" && !isWhole && !wideScreen.matches;
  const offers = all.filter((offer) => !isByItsTraits || !isTraitInSight(offer));
  const isCut = !isWhole && offers.length > OFFERS_IN_SIGHT;
  const choices = offerButtons(isCut ? offers.slice(0, OFFERS_IN_SIGHT - 1) : offers);
  if (isCut) choices?.append(button("quiet", "More", () => openMatter(matter)));
  // One way of settling it is enough, and the rest may be gone when that is answered.
  if (all.some(isOnItsWay)) {
    for (const one of choices?.children ?? []) one.setAttribute("aria-disabled", "true");
  }
  const card = make(
    "div",
    `matter of-${kind}`,
    may_put_away && !isWhole && iconButton("close", "Put away", () => putAway(matter)),
    make(
      "p",
      "line",
      kind !== "twist" && !isWhole && [make("span", "label", titleOf(matter)), " "],
      stamped(text),
      countdown(matter),
    ),
    details && make("div", "details", lines(details)),
    choices,
    may_put_away && isWhole && button("quiet", "Put away", () => putAway(matter)),
  );
  return keyed(id, withAttributes(card, { role: "group", "aria-label": titleOf(matter) }));
}

/** @param {Wire.Pending} opened */
function openMatter(opened) {
  const body = make("div", "");
  const repaint = () => {
    const matter = matters().find(({ id }) => id === opened.id);
    if (matter) fill(body, matterCard(matter, true));
    else closeSheet();
  };
  openSheet(titleOf(opened), body, { repaint });
}

/** @param {Wire.Pending} matter */
function matterChip(matter) {
  const about = matter.text?.find(({ role }) => role === "name")?.text;
  const label = [make("b", "", titleOf(matter)), about && `: ${about}`, countdown(matter)];
  return keyed(
    matter.id,
    button(`of-${matter.kind}`, label, () => openMatter(matter)),
  );
}

export function paintMatters() {
  const all = table.isWatcher ? [] : matters();
  const spread = wideScreen.matches ? 2 : 1;
  const rest = all.slice(spread).map(matterChip);
  const hadFocus = byId("waiting").matches(":focus-within");
  fill(
    byId("waiting"),
    rest.length > 0 && keyed("rest", make("div", "choices rest", rest)),
    all.slice(0, spread).map((matter) => matterCard(matter, false)),
  );
  // A settled matter takes its buttons with it, and a keyboard would start again from the top.
  if (hadFocus && document.activeElement === document.body) byId("all-moves").focus();
  const fresh = all.filter(({ id = "" }) => !announced.includes(id));
  if (fresh.length > 0) announce(`Waiting for you: ${fresh.map(titleOf).join(", ")}.`);
  announced = all.map(({ id = "" }) => id);
}

// A roll in the log opens too, for as long as something can be done about it.
byId("log").addEventListener("click", ({ target }) => {
  const entry = target instanceof Element && target.closest(".of-face, .of-trait");
  if (!entry) return;
  const dice = [...entry.querySelectorAll(".as-die")].map((die) => die.textContent);
  const isTold = (/** @type {Wire.Pending} */ { kind, text = [] }) =>
    (kind === "roll" || kind === "loan") &&
    text.every(({ role, text = "" }) => role !== "die" || dice.includes(text));
  const matter = matters().find(isTold);
  if (matter) openMatter(matter);
});

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]")) {
    timer.textContent = timeLeft(Number(timer.getAttribute("data-until")));
  }
}, 1000);
// The hub's panels tell the time that is left in words.
setInterval(() => {
  if (matters().some(({ until }) => until)) outdatePanels();
}, PANEL_REFRESH_SECONDS * 1000);

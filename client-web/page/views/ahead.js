// What is still to come tonight. A row keeps its offers out of sight until it is picked up.

import { asking } from "../seat/asking.js";
import { hintFor, table, targetOf, verbCalled } from "../seat/table.js";
import { button, keyed, make } from "./elements.js";
import { openForm } from "./form.js";
import { offerButtons, take } from "./offers.js";
import { isSheetOpen, openSheet } from "./sheet.js";
import { capitalised, plain, stamp, words } from "./words.js";

let picks = 0;

/** A row that is still being picked up may hold words that must now go. */
export function dropPick() {
  picks++;
}

/** @param {Wire.Span[]} line */
export function stamped(line) {
  return line.map((span) => (span.role === "secret" ? [stamp(), " "] : words([span])));
}

/**
 * Lays out what could finish a begun offer, which saves a tap. Each opens the form, filled in, so
 * that its ripples are read before it is sent.
 * @param {Wire.Offer} offer
 */
async function endings(offer) {
  const { label, line, target } = offer;
  const act = (await hintFor({ line, target }))?.act;
  const fields = verbCalled(act?.verb ?? "")?.fields;
  const field = fields?.find(({ name, required }) => required && !act?.fields?.[name])?.name;
  const completions = field && (await hintFor({ act, target, field }))?.completions;
  if (!act || !completions) return offerButtons([offer]);
  const title = capitalised(label);
  const ending = (/** @type {Wire.Completion} */ { label, about, text = "" }) =>
    button("", [label, about && make("small", "", about)], () =>
      openForm({ title, act: { ...act, fields: { ...act.fields, [field]: text } }, target }),
    );
  const other = button("", "Another", () => openForm({ title, act, target }));
  return make(
    "div",
    "",
    make("h3", "label", title),
    make("div", "choices options", completions.map(ending), other),
  );
}

/** @param {string} title @param {Wire.Span[]} text @param {Wire.Offer[]} given */
export async function pickUp(title, text, given) {
  const [first] = given;
  if (given.length === 1 && verbCalled(first.verb ?? "")?.reads) return take(first);
  // The sheet may outlast the iteration that it was opened in.
  const offers = given.map((offer) => ({ ...offer, target: targetOf(offer) }));
  const mine = ++picks;
  // The sheet opens whole, since one that grew would move its buttons from under a finger.
  const begun = await asking(Promise.all(offers.filter(({ ready }) => !ready).map(endings)));
  if (mine !== picks || isSheetOpen()) return;
  openSheet(title, [
    make("p", "line", stamped(text)),
    offerButtons(offers.filter(({ ready }) => ready)),
    begun,
  ]);
}

/** @param {Wire.Row} row */
export function aheadRow({ text = [], offers }) {
  const classes = text.some(({ role }) => role === "secret") ? "event private" : "event";
  const timed = [make("b", "", words(text.slice(0, 1))), make("span", "", stamped(text.slice(1)))];
  const row =
    offers && !table.isWatcher
      ? button(classes, timed, () => pickUp("Ahead", text, offers))
      : make("p", classes, timed);
  return keyed(plain(text), row);
}

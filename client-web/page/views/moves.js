// Every verb that this seat may use, from the catalogue.

import { table } from "../seat/table.js";
import { button, fill, hasKeyboard, keyed, make, withAttributes } from "./elements.js";
import { openForm } from "./form.js";
import { take } from "./offers.js";
import { openSaving } from "./saving.js";
import { openSheet } from "./sheet.js";
import { capitalised, folded, underHeadings } from "./words.js";

/** Wanted often, and seldom among the hub's offers. */
const AT_HAND = ["say", "ooc", "roll", "ask", "note", "whisper", "undo", "retract"];

const MOST_FOUND = 12;

/** @param {string} name */
export function verbTitle(name) {
  return /^(n?pc|gm|ooc)$/.test(name) ? name.toUpperCase() : capitalised(name);
}

/** @param {Wire.VerbHelp} verb */
function choose({ name, fields, reads }) {
  if (name === "export") openSaving();
  else if (reads && !fields) take({ line: name, label: verbTitle(name), ready: true });
  else openForm({ title: verbTitle(name), act: { verb: name } });
}

/** @param {Wire.VerbHelp} verb */
function listed(verb) {
  const label = [
    make("b", "", verbTitle(verb.name)),
    " ",
    make("small", "", verb.brief ?? verb.about),
  ];
  return keyed(
    verb.name,
    button("move", label, () => choose(verb)),
  );
}

/**
 * Those that have any of the words, the best first. A word that few verbs have counts for more.
 * @param {Wire.VerbHelp[]} verbs
 * @param {string} sought
 */
function found(verbs, sought) {
  const split = (/** @type {string} */ text) => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const terms = split(sought);
  const fits = terms.map((term) => {
    const isLike = (/** @type {string} */ word) =>
      term.length < 3 && terms.length > 1
        ? word === term
        : word.startsWith(term) || (word.length > 3 && term.startsWith(word));
    return verbs.map(({ name, aliases = [], words = "", brief, about = "" }) => {
      const texts = [brief ?? about, [words, ...aliases].join(" "), name];
      return texts.reduce((best, text, rank) => (split(text).some(isLike) ? rank + 1 : best), 0);
    });
  });
  const rarities = fits.map((fit) => Math.log(verbs.length / (fit.filter(Boolean).length || 1)));
  const scored = verbs.map((verb, at) => ({
    verb,
    score: fits.reduce((sum, fit, term) => sum + fit[at] * rarities[term], 0),
  }));
  const best = scored
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  return best.slice(0, MOST_FOUND).map(({ verb }) => verb);
}

export function openMoves() {
  const label = "Find a move";
  const sought = withAttributes(make("input", ""), {
    type: "search",
    autocorrect: "off",
    "aria-label": label,
    placeholder: "What do you want to do?",
  });
  const list = make("div", "");
  const repaint = () => {
    const words = sought.value.trim().toLowerCase();
    // This list is the help, for somebody who types no commands.
    const all = table.catalogue.filter(({ name }) => name !== "help");
    const verbs = words ? found(all, words) : all;
    const atHand = AT_HAND.flatMap((name) => verbs.filter((verb) => verb.name === name));
    const shortcuts = atHand.map((verb) => button("", verbTitle(verb.name), () => choose(verb)));
    fill(
      list,
      !words && make("div", "at-hand", shortcuts),
      underHeadings(verbs, (verb) => (words ? "Likeliest first" : verb.group)).map(
        ({ heading, items }) => [make("h3", "label", heading), items.map(listed)],
      ),
      verbs.length === 0 && make("p", "empty", "No move has those words."),
    );
  };
  sought.oninput = repaint;
  openSheet("All moves", [sought, list], { repaint });
  if (hasKeyboard.matches) sought.focus();
}

// Every verb that this seat may use, from the catalogue.

import { table } from "../seat/table.js";
import { button, fill, hasKeyboard, keyed, make, withAttributes } from "./elements.js";
import { openForm } from "./form.js";
import { take } from "./offers.js";
import { openSaving } from "./saving.js";
import { openSheet } from "./sheet.js";
import { capitalised, underHeadings } from "./words.js";

/** Wanted often, and seldom among the hub's offers. */
const AT_HAND = ["say", "ooc", "roll", "ask", "note", "whisper", "undo", "retract"];

/** @param {string} name */
export function verbTitle(name) {
  return /^(n?pc|gm|ooc)$/.test(name) ? name.toUpperCase() : capitalised(name);
}

/** @param {Wire.VerbHelp} verb */
function choose({ name, fields, reads }) {
  if (name === "export") openSaving();
  else if (reads && !fields) take({ line: name, ready: true });
  else openForm({ title: verbTitle(name), act: { verb: name } });
}

/** @param {Wire.VerbHelp} verb */
function listed(verb) {
  const label = [make("b", "", verbTitle(verb.name)), " ", make("small", "", verb.about)];
  return keyed(
    verb.name,
    button("move", label, () => choose(verb)),
  );
}

export function openMoves() {
  const label = "Find a move";
  const sought = withAttributes(make("input", ""), {
    type: "search",
    "aria-label": label,
    placeholder: label,
  });
  const list = make("div", "");
  const repaint = () => {
    const words = sought.value.trim().toLowerCase();
    const verbs = table.catalogue.filter(({ name, about }) =>
      `${name} ${about}`.toLowerCase().includes(words),
    );
    const atHand = AT_HAND.flatMap((name) => verbs.filter((verb) => verb.name === name));
    const shortcuts = atHand.map((verb) => button("", verbTitle(verb.name), () => choose(verb)));
    fill(
      list,
      !words && make("div", "at-hand", shortcuts),
      underHeadings(verbs, (verb) => verb.group).map(({ heading, items }) => [
        make("h3", "label", heading),
        items.map(listed),
      ]),
      verbs.length === 0 && make("p", "empty", "No move has those words."),
    );
  };
  sought.oninput = repaint;
  openSheet("All moves", [sought, list], { repaint });
  if (hasKeyboard.matches) sought.focus();
}

// The hub's lines, set in type.

import { make } from "./elements.js";

/** @param {Wire.Span[]} [line] */
export function words(line = []) {
  return line.map(({ text = "", role }) => (role ? make("span", `as-${role}`, text) : text));
}

/** @param {Wire.Span[]} [line] */
export function plain(line = []) {
  return line.map(({ text }) => text ?? "").join("");
}

/** @param {Wire.Span[][] | undefined} all */
export function lines(all) {
  return (all ?? []).map((line) => make("p", "line", words(line)));
}

/** For searching, with no capitals or accents. @param {string} text */
export function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

export function capitalised(text = "") {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Says in a word, and not by colour alone, that something is not on the table. */
export function stamp(word = "secret") {
  return make("span", "stamp", word);
}

/** One to a line, since each may be a ripple. "Dr." and "St." do not end one. */
function sentences(text = "") {
  return text.replace(/(\S{3}\.) (?=\p{Lu})/gu, "$1\n");
}

/** What would happen, who would see it, and what the table remembers. @param {Wire.Hint} hint */
export function forecast(hint) {
  return {
    reading:
      hint.reading && make("p", "line", make("span", "as-aside", "Read as: "), words(hint.reading)),
    memory:
      hint.memory &&
      make("div", "memory", make("p", "label", hint.memory_title), lines(hint.memory)),
    warnings: hint.warnings?.map((one) => make("p", "line warning", sentences(`Warning: ${one}`))),
    outcome: hint.refused
      ? make("p", "as-aside", hint.text)
      : make("p", "line", sentences(hint.text)),
    seenBy:
      hint.seen_by &&
      make("p", hint.secret ? "seen-by private" : "seen-by", `Seen by: ${hint.seen_by}`),
  };
}

/** Splits items into runs that share a heading.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string | undefined} headingOf
 */
export function underHeadings(items, headingOf) {
  /** @type {{ heading: string, items: Item[] }[]} */
  const runs = [];
  for (const item of items) {
    const heading = headingOf(item) ?? "";
    if (runs.at(-1)?.heading !== heading) runs.push({ heading, items: [] });
    runs.at(-1)?.items.push(item);
  }
  return runs;
}

// Plain strings: of the hub's lines, for searching, and for headings.

export type Line = Wire.Span[];

export function plain(line: Line = []) {
  return line.map(({ text }) => text ?? "").join("");
}

/** For searching, with no capitals or accents. */
export function folded(text: string) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** Whether a text has every word that is sought. */
export function matcher(sought: string) {
  const terms = folded(sought).split(" ").filter(Boolean);
  return (text: string) => {
    const plainer = folded(text);
    return terms.every((term) => plainer.includes(term));
  };
}

export function capitalised(text = "") {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function verbTitle(name: string) {
  return /^(n?pc|gm|ooc)$/.test(name) ? name.toUpperCase() : capitalised(name);
}

/** The names of the classes that apply. */
export function classes(...names: (string | false | undefined)[]) {
  return names.filter(Boolean).join(" ");
}

/** Splits items into runs that share a heading. */
export function underHeadings<Item>(items: Item[], headingOf: (item: Item) => string | undefined) {
  const runs: { heading: string; items: Item[] }[] = [];
  for (const item of items) {
    const heading = headingOf(item) ?? "";
    if (runs.at(-1)?.heading !== heading) runs.push({ heading, items: [] });
    runs.at(-1)?.items.push(item);
  }
  return runs;
}

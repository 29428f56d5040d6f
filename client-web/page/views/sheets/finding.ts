// Finding a verb by the words that people use for it.

import { folded } from "../../text/text";

const MOST_FOUND = 12;

function wordsIn(text: string) {
  return folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** 3 if its name has a word like this, 2 for its other words, 1 for what is said of it, or 0. */
function fit(verb: Wire.VerbHelp, isLike: (word: string) => boolean) {
  const { name, aliases = [], words = "", brief, about = "" } = verb;
  const texts = [brief ?? about, [words, ...aliases].join(" "), name];
  return texts.findLastIndex((text) => wordsIn(text).some(isLike)) + 1;
}

/** Those that have any of the words, the best first. A word that few verbs have counts for more. */
export function verbsFound(verbs: Wire.VerbHelp[], sought: string) {
  const terms = wordsIn(sought);
  const scored = verbs.map((verb) => ({ verb, score: 0 }));
  for (const term of terms) {
    const isSmallWord = term.length < 3 && terms.length > 1;
    const isLike = (word: string) =>
      isSmallWord
        ? word === term
        : word.startsWith(term) || (word.length > 3 && term.startsWith(word));
    const fits = verbs.map((verb) => fit(verb, isLike));
    const rarity = Math.log(verbs.length / (fits.filter(Boolean).length || 1));
    scored.forEach((one, at) => (one.score += fits[at] * rarity));
  }
  const best = scored
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
  return best.slice(0, MOST_FOUND).map(({ verb }) => verb);
}

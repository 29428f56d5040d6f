// Some taps need a word from the hub before anything can open. The page shows that they do.

import { changed } from "./table.js";

let unanswered = 0;

export function isAsking() {
  return unanswered > 0;
}

/** @template Answer @param {Promise<Answer>} question */
export async function asking(question) {
  unanswered++;
  changed();
  const answer = await question;
  unanswered--;
  changed();
  return answer;
}

// A television shows a roll large as it lands. A screen reader has it from the log already.

import { on } from "../seat/link.js";
import { isRetraction } from "../seat/retraction.js";
import { byId, fill, make } from "./elements.js";
import { isTelevision } from "./fitting.js";
import { words } from "./words.js";

const SHOWN_MS = 5000;
/** In letters. A handful of dice is set smaller. */
const LONGEST_LARGE = 10;
const BANDS = ["terrible", "bad", "acceptable", "good"];

let timer = 0;

function putAway() {
  clearTimeout(timer);
  byId("landed").replaceChildren();
}

/** @param {Wire.Entry} entry */
function show({ who, text = [] }) {
  const at = text.findIndex(({ role }) => role === "die");
  const band = text.slice(at).find(({ role = "" }) => BANDS.includes(role));
  putAway();
  const card = make(
    "div",
    "card",
    make("p", "cause", who, " ", words(text.slice(0, at))),
    make("p", (text[at].text?.length ?? 0) > LONGEST_LARGE ? "die long" : "die", words([text[at]])),
    band && make("p", "band-word", words([band])),
  );
  fill(byId("landed"), card);
  timer = setTimeout(putAway, SHOWN_MS);
}

on("news", ({ entries = [] }) => {
  if (!isTelevision()) return;
  for (const entry of entries) {
    if (["undo", "loop", "sunrise"].includes(entry.kind ?? "") || isRetraction(entry)) putAway();
    else if (entry.text?.some(({ role }) => role === "die")) show(entry);
  }
});
on("welcome", putAway);

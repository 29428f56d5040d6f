// Says at once that a move is on its way, so that a slow link is never taken for a missed tap.

import { isAsking } from "../seat/asking.js";
import { isConcealed, storage } from "../seat/storage.js";
import { changed, table } from "../seat/table.js";
import { byId, fill, make } from "./elements.js";
import { capitalised } from "./words.js";

const SLOW_MS = 2000;

let timer = 0;
let isSlow = false;

export function paintPending() {
  const sent = storage.unanswered ?? [];
  const isBusy = sent.length > 0 || isAsking();
  if (!isBusy) {
    clearTimeout(timer);
    [timer, isSlow] = [0, false];
  } else {
    timer ||= setTimeout(() => {
      isSlow = true;
      changed();
    }, SLOW_MS);
  }
  const label = !isConcealed() && capitalised(sent[0]?.label);
  const what = sent.length > 1 ? `${sent.length} moves` : label || "Your move";
  const word = sent.length > 0 ? `${what}: on the way` : "Asking the table";
  const comfort = isSlow && table.isLive && ". The link is slow. There is no need to try again.";
  fill(byId("pending"), isBusy && make("p", "", word, comfort));
  // A quick answer says enough to a screen reader by itself.
  byId("pending").setAttribute("aria-live", isSlow ? "polite" : "off");
}

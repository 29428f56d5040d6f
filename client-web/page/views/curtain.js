// The curtain, and a borrowed view: both turn the screen to other eyes. The hub keeps secrets from
// a curtained connection; until it has answered, and whether or not it can, the page shows nothing
// of the table at all.

import { on, send } from "../seat/link.js";
import { isConcealed, storage, store } from "../seat/storage.js";
import { changed, isVeiled, repaint, table } from "../seat/table.js";
import { byId } from "./elements.js";
import { hold, putBack, putBackHeld } from "./returned.js";
import { clearNews, clearTyping } from "./traces.js";

/** The hub has yet to agree with what was last asked for. */
let isAsking = false;

/** @param {import("../seat/storage.js").Draft} [draft] */
function apart({ line, target, form } = {}) {
  return [...(line ? [{ line, target }] : []), ...(form ? [{ form }] : [])];
}

/** @param {boolean} curtain @param {string | undefined} viewing */
function conceal(curtain, viewing) {
  if (curtain === (storage.curtain ?? false) && viewing === storage.viewing) return;
  const { line, target, form, behindCurtain } = storage;
  const wasConcealed = isConcealed();
  store({ curtain, viewing });
  clearNews();
  if (isConcealed()) {
    if (!wasConcealed) store({ behindCurtain: { line, target, form } });
    else apart({ line, target, form }).forEach(hold);
    clearTyping();
  } else {
    store({ behindCurtain: undefined });
    for (const draft of apart(behindCurtain)) if (!putBack(draft)) hold(draft);
    putBackHeld();
  }
}

export function toggleCurtain() {
  const drawn = !storage.curtain;
  conceal(drawn, storage.viewing);
  isAsking = true;
  if (table.isLive) send({ type: "curtain", drawn });
  if (drawn) repaint();
  else changed();
}

/** Runs after the rest has been painted, so the veil never lifts on stale secrets. */
export function paintVeil() {
  byId("room").classList.toggle("veiled", isVeiled());
}

on("welcome", ({ status }) => {
  const drawn = status?.curtain ?? false;
  const wanted = isAsking ? (storage.curtain ?? false) : drawn;
  // Secrets may have come in while the veil was down.
  if (drawn && byId("room").classList.contains("veiled")) clearNews();
  conceal(wanted, status?.viewing);
  isAsking = drawn !== wanted;
  if (isAsking) send({ type: "curtain", drawn: wanted });
});

// The curtain, and a borrowed view: both turn the screen to other eyes. The hub keeps secrets from
// a curtained connection; until it has answered, and whether or not it can, the page shows nothing
// of the table at all.

import { hear, send } from "../seat/link.js";
import { isConcealed, keep, pocket } from "../seat/pocket.js";
import { changed, isVeiled, repaint, table } from "../seat/table.js";
import { part } from "./elements.js";
import { hold, putBack, putBackHeld } from "./returned.js";
import { clearNews, clearTyping } from "./traces.js";

/** The hub has yet to agree with what was last asked for. */
let isAsking = false;

/** @param {import("../seat/pocket.js").Draft} [draft] */
function apart({ line, form } = {}) {
  return [...(line ? [{ line }] : []), ...(form ? [{ form }] : [])];
}

/** @param {boolean} curtain @param {string | undefined} viewing */
function conceal(curtain, viewing) {
  if (curtain === (pocket.curtain ?? false) && viewing === pocket.viewing) return;
  const { line, form, behindCurtain } = pocket;
  const wasConcealed = isConcealed();
  keep({ curtain, viewing });
  clearNews();
  if (isConcealed()) {
    if (!wasConcealed) keep({ behindCurtain: { line, form } });
    else apart({ line, form }).forEach(hold);
    clearTyping();
  } else {
    keep({ behindCurtain: undefined });
    for (const draft of apart(behindCurtain)) if (!putBack(draft)) hold(draft);
    putBackHeld();
  }
}

export function toggleCurtain() {
  const drawn = !pocket.curtain;
  conceal(drawn, pocket.viewing);
  isAsking = true;
  if (table.isLive) send({ type: "curtain", drawn });
  if (drawn) repaint();
  else changed();
}

/** Runs after the rest has been painted, so the veil never lifts on stale secrets. */
export function paintVeil() {
  part("room").classList.toggle("veiled", isVeiled());
}

hear("welcome", ({ status }) => {
  const drawn = status?.curtain ?? false;
  const wanted = isAsking ? (pocket.curtain ?? false) : drawn;
  // Secrets may have come in while the veil was down.
  if (drawn && part("room").classList.contains("veiled")) clearNews();
  conceal(wanted, status?.viewing);
  isAsking = drawn !== wanted;
  if (isAsking) send({ type: "curtain", drawn: wanted });
});

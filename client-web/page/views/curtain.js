// The curtain. The hub keeps secrets from a curtained connection; until it has answered, and
// whether or not it can, the page shows nothing of the table at all.

import { hear, send } from "../seat/link.js";
import { keep, pocket } from "../seat/pocket.js";
import { changed, table } from "../seat/table.js";
import { inputPart, part } from "./elements.js";
import { openForm } from "./form.js";
import { forgetHistory, setLine } from "./line.js";
import { closeSheet } from "./sheet.js";
import { clearSlip } from "./slip.js";

/** The hub has yet to agree with what was last asked for. */
let isAsking = false;

/** @param {boolean} drawn */
function hang(drawn) {
  if (drawn === (pocket.curtain ?? false)) return;
  const { line, form, behindCurtain } = pocket;
  keep({ curtain: drawn, behindCurtain: drawn ? { line, form } : undefined });
  if (drawn) {
    closeSheet();
    setLine("");
    forgetHistory();
    inputPart("sift").value = "";
  } else {
    if (behindCurtain?.line) setLine(behindCurtain.line);
    if (behindCurtain?.form) openForm(behindCurtain.form);
  }
  forgetNews();
}

function forgetNews() {
  clearSlip();
  part("crier").replaceChildren();
}

export function toggleCurtain() {
  const drawn = !pocket.curtain;
  hang(drawn);
  isAsking = true;
  if (table.isLive) send({ type: "curtain", drawn });
  if (drawn) paintVeil();
  changed();
}

/** Runs after the rest has been painted, so the veil never lifts on stale secrets. */
export function paintVeil() {
  part("room").classList.toggle("veiled", Boolean(pocket.curtain && !table.status.curtain));
}

hear("welcome", ({ status }) => {
  const drawn = status?.curtain ?? false;
  // Secrets may have come in while the veil was down.
  if (drawn) forgetNews();
  if (!isAsking) hang(drawn);
  else if (drawn === (pocket.curtain ?? false)) isAsking = false;
  else send({ type: "curtain", drawn: !drawn });
});

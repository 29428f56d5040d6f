// The hub's offers, as buttons. A whole line is played, and the hub turns a begun one into a form.

import { play } from "../seat/acts.js";
import { isConcealed } from "../seat/storage.js";
import { hintFor, targetOf } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { openForm } from "./form.js";
import { clearNotice, showRefusal } from "./notice.js";
import { closeSheet, isPosterShown } from "./sheet.js";
import { capitalised } from "./words.js";

/** @param {Wire.Offer} offer */
export async function take(offer) {
  const [{ label, line, ready }, target] = [offer, targetOf(offer)];
  clearNotice();
  if (ready) {
    closeSheet();
    return play({ line, target });
  }
  const wasConcealed = isConcealed();
  const hint = await hintFor({ line, target });
  // The form may name a secret, and the curtain may have fallen meanwhile.
  if ((isConcealed() && !wasConcealed) || isPosterShown()) return;
  if (hint?.act) return openForm({ title: capitalised(label), act: hint.act, target });
  closeSheet();
  showRefusal(hint?.text ?? "The table is out of reach. Try again when it is back.");
}

/** @param {Wire.Offer[] | undefined} offers */
export function offerButtons(offers) {
  return offerChoices(offers, take);
}

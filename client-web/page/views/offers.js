// The hub's offers, as buttons. A whole line is played, and the hub turns a begun one into a form.

import { play } from "../seat/acts.js";
import { isConcealed } from "../seat/storage.js";
import { changed, hintFor, targetOf } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { openForm } from "./form.js";
import { clearNotice, showOutOfReach, showRefusal } from "./notice.js";
import { closeSheet, isPosterShown } from "./sheet.js";
import { capitalised } from "./words.js";

/** The offer whose form the hub has yet to fill in. @type {Wire.Offer | undefined} */
let opening;

export function offerBeingOpened() {
  return opening;
}

/** @param {Wire.Offer} offer */
export async function take(offer) {
  const [{ label, line, ready }, target] = [offer, targetOf(offer)];
  clearNotice();
  if (ready) {
    closeSheet();
    return play({ line, target }, undefined, label);
  }
  const wasConcealed = isConcealed();
  opening = offer;
  changed();
  const hint = await hintFor({ line, target, pointed: true });
  if (opening !== offer) return;
  opening = undefined;
  changed();
  // The form may name a secret, and the curtain may have fallen meanwhile.
  if ((isConcealed() && !wasConcealed) || isPosterShown()) return;
  if (hint?.act) return openForm({ title: capitalised(label), act: hint.act, target });
  closeSheet();
  if (hint) showRefusal(hint.text ?? "", offerButtons(hint.offers));
  else showOutOfReach();
}

/** @param {Wire.Offer[] | undefined} offers */
export function offerButtons(offers) {
  return offerChoices(offers, take);
}

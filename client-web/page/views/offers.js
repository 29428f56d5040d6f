// The hub's offers, as buttons. A whole line is played, and the hub turns a begun one into a form.

import { play } from "../seat/acts.js";
import { asking } from "../seat/asking.js";
import { isConcealed } from "../seat/storage.js";
import { hintFor, targetOf } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { openForm } from "./form.js";
import { clearNotice, showOutOfReach, showRefusal } from "./notice.js";
import { closeSheet, isPosterShown } from "./sheet.js";
import { capitalised } from "./words.js";

/** Only the last tap opens anything. */
let taps = 0;

/** @param {Wire.Offer} offer */
export function take(offer) {
  if (!offer.ready) return void lookInto(offer);
  clearNotice();
  closeSheet();
  play({ line: offer.line, target: targetOf(offer) }, undefined, offer.label);
}

/**
 * Asks the hub first. An offer that is only begun gets its form, and so does one that would roll a
 * die that it does not name.
 * @param {Wire.Offer} offer
 */
async function lookInto(offer) {
  const [{ label, line, ready, dice }, target] = [offer, targetOf(offer)];
  clearNotice();
  const wasConcealed = isConcealed();
  const mine = ++taps;
  const hint = await asking(hintFor({ line, target, pointed: true }));
  if (mine !== taps) return;
  // The form may name a secret, and the curtain may have fallen meanwhile.
  if ((isConcealed() && !wasConcealed) || isPosterShown()) return;
  if (ready && hint && (!hint.dice || hint.dice === dice)) return take({ ...offer, target });
  if (hint?.act) return openForm({ title: capitalised(label), act: hint.act, target });
  closeSheet();
  if (hint) showRefusal(hint.text ?? "", waysOut(hint.offers));
  else showOutOfReach();
}

/** @param {Wire.Offer[] | undefined} offers */
export function offerButtons(offers) {
  return offerChoices(offers, take);
}

/** A refusal's offers finish the refused act, which may roll. @param {Wire.Offer[] | undefined} offers */
export function waysOut(offers) {
  return offerChoices(offers, lookInto);
}

// The hub's offers, as buttons. A whole line is played, and the hub turns a begun one into a form.

import { play } from "../seat/acts.js";
import { isConcealed } from "../seat/pocket.js";
import { hintFor } from "../seat/table.js";
import { button, keyed, make } from "./elements.js";
import { openForm } from "./form.js";
import { closeSheet, isPosterShown } from "./sheet.js";
import { clearSlip, complain } from "./slip.js";
import { capitalised } from "./words.js";

/** @param {Wire.Offer} offer */
export async function take({ label, line, ready }) {
  clearSlip();
  if (ready) {
    closeSheet();
    return play({ line });
  }
  const wasConcealed = isConcealed();
  const hint = await hintFor({ line });
  // The form may name a secret, and the curtain may have fallen meanwhile.
  if ((isConcealed() && !wasConcealed) || isPosterShown()) return;
  if (hint?.act) return openForm({ title: capitalised(label), act: hint.act });
  closeSheet();
  complain(hint?.text ?? "The table is out of reach. Try again when it is back.");
}

/** @param {Wire.Offer[] | undefined} offers @param {(offer: Wire.Offer) => void} [choose] */
export function offerButtons(offers, choose = take) {
  if (!offers?.length) return undefined;
  const offerButton = (/** @type {Wire.Offer} */ offer) => {
    // The second click of a double click would land on whatever took the first one's place.
    const press = (/** @type {MouseEvent} */ { detail }) => detail < 2 && choose(offer);
    return keyed(offer.line, button(offer.ready ? "ready" : "", capitalised(offer.label), press));
  };
  return make("div", "choices", offers.map(offerButton));
}

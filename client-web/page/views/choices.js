// A row of buttons, one for each of the hub's offers.

import { isOnItsWay } from "../seat/acts.js";
import { button, keyed, make, withAttributes } from "./elements.js";
import { capitalised } from "./words.js";

/** @param {Wire.Offer[] | undefined} offers @param {(offer: Wire.Offer) => void} choose */
export function offerChoices(offers, choose) {
  if (!offers?.length) return undefined;
  const offerButton = (/** @type {Wire.Offer} */ offer) => {
    // The second click of a double click would land on whatever took the first one's place.
    const press = (/** @type {MouseEvent} */ { detail }) => detail < 2 && choose(offer);
    const choice = button(offer.ready ? "ready" : "", capitalised(offer.label), press);
    return keyed(
      offer.line,
      withAttributes(choice, { "aria-disabled": isOnItsWay(offer) || undefined }),
    );
  };
  return make("div", "choices", offers.map(offerButton));
}

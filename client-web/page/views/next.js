// The hub's next sensible moves, above the input line. A phone has room for a few, and a sheet for all.

import { table } from "../seat/table.js";
import { button, byId, fill, keyed, make, wideScreen } from "./elements.js";

import { offerButtons } from "./offers.js";
import { isTraitInSight } from "./pcs.js";
import { openSheet } from "./sheet.js";

const FIT_ON_A_PHONE = 3;

/** The guide and the notice draw a step's and an answer's own. */
function standingMoves() {
  return table.status.offers?.filter(({ source }) => !source || source === "waiting") ?? [];
}

function openAll() {
  const body = make("div", "every-offer");
  openSheet("What next?", body, { repaint: () => fill(body, offerButtons(standingMoves())) });
}

export function paintNextMoves() {
  const offers = standingMoves();
  const shown = offers.filter((offer) => !offer.source && !isTraitInSight(offer));
  const hasMore = !wideScreen.matches && shown.length > FIT_ON_A_PHONE;
  const more = hasMore && keyed("all", button("quiet", `All ${offers.length}`, openAll));
  fill(byId("offers"), offerButtons(shown), more);
}

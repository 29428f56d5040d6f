// The hub's offers, as buttons. Each has its label and its note in full.

import type { ComponentChildren } from "preact";
import { useRoom } from "../../room/room";
import { capitalised, classes } from "../../text/text";

type Choose = (offer: Wire.Offer) => void;

interface OfferProps {
  offer: Wire.Offer;
  isLikeliest?: boolean;
  /** It looks so to a screen reader, and whoever has `choose` decides what a press does. */
  isHeld?: boolean;
  choose: Choose;
}

export function keyOf({ line, label }: Wire.Offer) {
  return `${line} ${label}`;
}

export function OfferButton({ offer, isLikeliest, isHeld, choose }: OfferProps) {
  const isOnItsWay = useRoom().seat.acts.isOnItsWay(offer);
  const note = offer.note ?? (offer.fatal ? "you die" : undefined);
  const look = offer.fatal ? "fatal" : isLikeliest && "primary";
  return (
    <button
      type="button"
      class={classes("offer", look, !offer.ready && "begun", isOnItsWay && "sent")}
      aria-disabled={isOnItsWay || isHeld || undefined}
      onClick={() => isOnItsWay || choose(offer)}
    >
      <b>{capitalised(offer.label)}</b> {note && <small>{capitalised(note)}</small>}
    </button>
  );
}

interface ChoicesProps {
  offers: Wire.Offer[] | undefined;
  /** Otherwise an offer is taken. */
  choose?: Choose;
  /** One to a line, and not side by side. */
  isStacked?: boolean;
  hasLikeliest?: boolean;
  children?: ComponentChildren;
}

export function Choices({ offers = [], choose, isStacked, hasLikeliest, children }: ChoicesProps) {
  const room = useRoom();
  if (room.seat.table.isWatcher.value || (offers.length === 0 && !children)) return null;
  return (
    <div class={classes("choices", isStacked && "stacked")}>
      {offers.map((offer, at) => (
        <OfferButton
          key={keyOf(offer)}
          offer={offer}
          isLikeliest={hasLikeliest && at === 0}
          choose={choose ?? ((chosen) => room.offers.take(chosen))}
        />
      ))}
      {children}
    </div>
  );
}

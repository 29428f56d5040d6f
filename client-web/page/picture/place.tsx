// One place on the map: its building, its name, and in words whoever is there.

import { classes } from "../text/text";
import { named, undrawn, type Whereabouts } from "./crowd";
import type { Plot } from "./fit";
import { Portrait } from "./portrait";

/** A caption has room for about so many letters to each pixel of its width. */
const LETTERS_IN_A_PIXEL = 0.25;

/** These stand in water, which a clearing would hide. */
const AFLOAT = ["place-bridge", "place-pond", "place-harbour", "place-lighthouse"];

/** As many names as there is room for, and a count of the rest. */
function caption(party: Whereabouts[], width: number) {
  for (let shown = party.length; shown > 0; shown--) {
    const names = party.slice(0, shown).map(({ who }) => who.name);
    const text = names.join(", ") + (shown < party.length ? ` +${party.length - shown}` : "");
    if (text.length <= width * LETTERS_IN_A_PIXEL) return text;
  }
  return "";
}

interface Props {
  plot: Plot;
  party: Whereabouts[];
  isInDanger?: boolean;
  hasCaption?: boolean;
  /** Its name would be cut by the edge of a screen that nobody can scroll. */
  isOutOfSight?: boolean;
  onPick?: (card: string) => void;
}

export function Place({ plot, party, isInDanger, hasCaption, isOutOfSight, onPick }: Props) {
  const { card = "", name, picture, secret } = plot.place;
  const isLit = party.some(({ who }) => who.kind === "pc" && !who.dead);
  const told = [name, secret && "secret", isInDanger && "danger", named(party)].filter(Boolean);
  const site = {
    class: classes(
      "pic-site",
      AFLOAT.includes(picture ?? "") && "pic-afloat",
      isLit && "pic-lit",
      isInDanger && "pic-in-danger",
      secret && "pic-secret",
    ),
    style: { left: `${plot.x}px`, top: `${plot.y}px`, "--aside": `${plot.aside}px` },
    "data-place": card,
  };
  const drawn = (
    <>
      <Portrait picture={picture} />
      {undrawn(party) > 0 && !isOutOfSight && (
        <span class="pic-more" aria-hidden="true">
          +{undrawn(party)}
        </span>
      )}
      {!isOutOfSight && (
        <span class="pic-name" aria-hidden="true">
          {plot.lines.join("\n")}
        </span>
      )}
      {secret && (
        <span class="pic-stamp" aria-hidden="true">
          secret
        </span>
      )}
      {hasCaption && (
        <span class="pic-caption" aria-hidden="true">
          {caption(party, 2 * plot.aside)}
        </span>
      )}
    </>
  );
  return onPick ? (
    <button type="button" {...site} onClick={() => onPick(card)}>
      <span class="pic-spoken">{told.join(": ")}</span>
      {drawn}
    </button>
  ) : (
    <div role="img" aria-label={told.join(": ")} {...site}>
      {drawn}
    </div>
  );
}

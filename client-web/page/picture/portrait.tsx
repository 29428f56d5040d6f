// One card's picture.

import { classes } from "../text/text";
import { BOX, drawings } from "./art";
import "./picture.css";

/** The drawings that a picture names, for a square of the side `BOX`. */
export function Strokes({ picture = "" }: { picture?: string }) {
  const known = drawings.value;
  return (
    <>
      {picture.split(" ").map((name) => {
        const { ink, cut } = known.get(name) ?? {};
        return [ink && <path d={ink} />, cut && <path class="pic-cut" d={cut} />];
      })}
    </>
  );
}

/** `face`, `beast`, `place`, `thing` or `sign`. */
export function familyOf(picture = "") {
  return picture.split("-")[0] || "face";
}

/** These tell werewolves apart in a list, but cannot stand in a scene. */
const EMBLEMS = ["beast-wolf", "beast-howler", "beast-paw", "beast-fangs"];

export function onItsFeet(picture = "") {
  return EMBLEMS.includes(picture) ? "beast-werewolf" : picture;
}

export function pcColour(colour?: number | null) {
  return typeof colour === "number" ? `var(--pc-${colour})` : undefined;
}

interface Props {
  picture?: string;
  colour?: number | null;
  dead?: boolean;
  /** In pixels. Otherwise it is 1em. */
  size?: number;
}

/** Decorative: whoever shows it gives the name. */
export function Portrait({ picture, colour, dead, size }: Props) {
  const family = familyOf(picture);
  const own = pcColour(colour);
  const rim = family === "face" ? 28 : 0;
  return (
    <svg
      class={classes("pic-portrait", `pic-${family}`, own && "pic-pc", dead && "pic-dead")}
      style={{
        fontSize: size && `${size}px`,
        "--own": own,
        "--own-paper": own && `var(--pic-paper-${colour})`,
      }}
      viewBox={`${-rim} ${-rim} ${BOX + 2 * rim} ${BOX + 2 * rim}`}
      aria-hidden="true"
    >
      {family === "face" && <circle class="pic-paper" cx="256" cy="256" r="258" />}
      <Strokes picture={picture} />
      {family === "face" && <circle class="pic-rim" cx="256" cy="256" r="266" />}
      {dead && <path class="pic-slash" d="M80 432 432 80" />}
    </svg>
  );
}

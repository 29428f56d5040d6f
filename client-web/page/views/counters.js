// A number on a card, with a bar if it has a maximum, and buttons that change it by one.

import { sendAnew } from "../seat/acts.js";
import { isConcealed } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { button, make, withAttributes } from "./elements.js";

/** @param {Wire.Tally} tally */
export function counterControls({ name, value = 0, max, more, less }) {
  // Three taps mean three, however slow the link is.
  const step = (/** @type {string} */ sign, /** @type {string} */ label, line = "") => {
    const play = { line, pointed: true };
    const press = () => sendAnew({ play, label, wasConcealed: isConcealed() });
    return !table.isWatcher && withAttributes(button("", sign, press), { "aria-label": label });
  };
  const bar =
    typeof max === "number" &&
    withAttributes(make("progress", ""), { max, value: Math.max(value, 0), "aria-label": name });
  return make(
    "span",
    "counter",
    bar,
    step("−", `One less ${name}`, less),
    step("+", `One more ${name}`, more),
  );
}

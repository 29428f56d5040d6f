// What stays in sight: the clock, the seat, and anything that needs attention.

import { play } from "../seat/acts.js";
import { pocket } from "../seat/pocket.js";
import { actingPc, table } from "../seat/table.js";
import { toggleCurtain } from "./curtain.js";
import { button, fill, keyed, make, marked, part } from "./elements.js";
import { iconButton } from "./icons.js";
import { offerButtons } from "./offers.js";
import { openSeats } from "./seats.js";

/** @param {string} name */
export function admit(name) {
  play({ act: { verb: "admit", fields: { subject: name } } });
}

/** @param {string} key @param {string} text @param {Node} [action] */
function banner(key, text, action) {
  return keyed(key, make("div", "banner", make("p", "", text), action));
}

function banners() {
  const { viewing, knocking = [] } = table.status;
  const waiting = pocket.unanswered?.length;
  const held = waiting ? ` ${waiting} to send when it is back.` : "";
  const goBack = () => play({ act: { verb: "view" } });
  return [
    !table.isLive && banner("link", `The table is out of reach. Trying again.${held}`),
    pocket.curtain &&
      banner("curtain", "The curtain is drawn.", button("", "Lift it", toggleCurtain)),
    viewing &&
      banner("view", `Seeing the table as ${viewing} does.`, button("", "Go back", goBack)),
    [...new Set(knocking)].map((name) =>
      banner(
        `knock ${name}`,
        `Somebody asks for ${name}'s seat.`,
        button("", `Admit ${name}`, () => admit(name)),
      ),
    ),
  ];
}

/** The PC's card has these as buttons already. @param {Wire.Offer} offer */
function isTraitInSight({ line }) {
  const traits = table.status.pcs?.flatMap((pc) => pc.traits ?? []) ?? [];
  return (pocket.tab ?? "table") === "table" && traits.some((trait) => trait.line === line);
}

export function paintMasthead() {
  const { gauges = [], name, gm, offers } = table.status;
  const readings = gauges.map(({ name, value }) =>
    make("p", `gauge of-${name}`, make("span", "", name), " ", make("b", "", value)),
  );
  fill(part("heading"), make("h1", "", table.title), make("div", "gauges", readings));
  const curtain = marked(iconButton("curtain", "Curtain", toggleCurtain), {
    "aria-pressed": pocket.curtain ?? false,
    "aria-keyshortcuts": "F2",
  });
  const acting = actingPc();
  fill(
    part("tools"),
    make("p", "", name ?? "Watching", acting && ` as ${acting}`),
    gm && keyed("curtain", curtain),
    keyed("seats", iconButton("seats", "Seats", openSeats)),
  );
  fill(part("banners"), banners());
  fill(part("offers"), offerButtons(offers?.filter((offer) => !isTraitInSight(offer))));
  part("room").classList.toggle("watching", table.isWatcher);
  document.documentElement.classList.toggle("television", table.isWatcher && !part("room").hidden);
}

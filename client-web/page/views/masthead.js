// What stays in sight: the clock, the seat, and anything that needs attention.

import { play } from "../seat/acts.js";
import { storage } from "../seat/storage.js";
import { actingPc, table } from "../seat/table.js";
import { alertBanners } from "./alerts.js";
import { copyBanner } from "./copies.js";
import { toggleCurtain } from "./curtain.js";
import { banner, button, byId, fill, keyed, make, withAttributes } from "./elements.js";
import { iconButton } from "./icons.js";
import { offerButtons, take } from "./offers.js";
import { returnedBanners } from "./returned.js";
import { openSeats } from "./seats.js";

/** One key admits the first who knocks, unless the seat's owner is here: then the host must choose. */
export function answerKnock() {
  const [knock] = table.status.knocks ?? [];
  if (knock?.here) byId("banners").querySelector("div.knock")?.querySelector("button")?.focus();
  else if (knock?.offers) take(knock.offers[0]);
}

/** @param {Wire.Knock} knock */
function knockBanner({ name, text, offers }) {
  const strip = banner(`knock ${name} ${text}`, text, offerButtons(offers));
  strip.classList.add("knock");
  return strip;
}

function banners() {
  const { viewing, knocks = [] } = table.status;
  const waiting = storage.unanswered?.length;
  const held = waiting ? ` ${waiting} to send when it is back.` : "";
  const goBack = () => play({ act: { verb: "view" } });
  return [
    !table.isLive && banner("link", `The table is out of reach. Trying again.${held}`),
    storage.curtain &&
      banner("curtain", "The curtain is drawn.", button("", "Lift it", toggleCurtain)),
    viewing &&
      banner("view", `Seeing the table as ${viewing} does.`, button("", "Go back", goBack)),
    copyBanner(),
    knocks.map(knockBanner),
    alertBanners(),
    returnedBanners(),
  ];
}

export function paintMasthead() {
  const { gauges = [], name, gm } = table.status;
  const readings = gauges.map(({ name, value }) =>
    make("p", `gauge of-${name}`, make("span", "", name), " ", make("b", "", value)),
  );
  fill(byId("heading"), make("h1", "", table.title), make("div", "gauges", readings));
  const curtain = withAttributes(iconButton("curtain", "Curtain", toggleCurtain), {
    "aria-pressed": storage.curtain ?? false,
    "aria-keyshortcuts": "F2",
  });
  const acting = actingPc();
  fill(
    byId("tools"),
    make("p", "", name ?? "Watching", acting && ` as ${acting}`),
    gm && keyed("curtain", curtain),
    keyed("seats", iconButton("seats", "Seats", openSeats)),
  );
  fill(byId("banners"), !byId("room").hidden && banners());
  byId("room").classList.toggle("watching", table.isWatcher);
  document.documentElement.classList.toggle("television", table.isWatcher && !byId("room").hidden);
}

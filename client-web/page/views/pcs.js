// The PCs tonight, with their traits as buttons.

import { storage, store } from "../seat/storage.js";
import { changed, table } from "../seat/table.js";
import { countersOn, openCard } from "./cards.js";
import { button, keyed, make, withAttributes } from "./elements.js";
import { offerButtons, take } from "./offers.js";
import { openSheet } from "./sheet.js";

/** It names the roll that it is for, or asks which. @param {Wire.TraitStatus} trait */
function traitButton({ name, spent, offers = [] }) {
  const spend = () => {
    if (offers.length === 1) take(offers[0]);
    else openSheet(`Spend ${name} on which roll?`, offerButtons(offers));
  };
  const use = offers.length > 1 ? "choose a roll" : offers[0]?.label;
  const label = spent
    ? [make("s", "", name), " ", make("small", "", "spent")]
    : [name, use && [" ", make("small", "", use)]];
  const element = button(offers.length > 0 ? "trait primary" : "trait", label, spend);
  return keyed(name, withAttributes(element, { disabled: offers.length === 0 }));
}

/** @param {Wire.PcStatus} pc */
function actAs({ card, name }) {
  const isChosen = storage.pc === card;
  const toggle = button("act-as", isChosen ? "Acting" : "Act as", () => {
    store({ pc: isChosen ? undefined : card });
    changed();
  });
  return withAttributes(toggle, { "aria-pressed": isChosen, "aria-label": `Act as ${name}` });
}

/** @param {boolean} everybody Otherwise a player sees only their own. */
export function pcCards(everybody) {
  const { pcs = [], gm } = table.status;
  const own = pcs.filter((pc) => pc.mine);
  const hasChoice = gm || pcs.filter((pc) => pc.playable).length > 1;
  const shown = everybody || hasChoice || table.isWatcher ? pcs : own;
  const pcCard = (/** @type {Wire.PcStatus} */ pc) => {
    const title = make(
      "h3",
      "",
      button("pick", pc.name, () => openCard(pc.card)),
    );
    const card = make(
      "article",
      `card pc ${pc.dead ? "dead" : ""}`,
      make(
        "div",
        "card-head",
        title,
        make("p", "about", pc.state),
        hasChoice && pc.playable && actAs(pc),
      ),
      countersOn(pc.card),
      pc.traits && make("div", "choices", pc.traits.map(traitButton)),
      !hasChoice &&
        pc.traits?.some(({ offers }) => offers) &&
        make("small", "cue", "Choose a trait to spend it."),
    );
    return keyed(pc.card, card);
  };
  return shown.length > 0 && keyed("pcs", make("div", "pcs", shown.map(pcCard)));
}

/** The PC's card has these as buttons already. @param {Wire.Offer} offer */
export function isTraitInSight({ verb }) {
  return verb === "trait" && (storage.tab ?? "table") === "table";
}

// The PCs tonight, with their traits as buttons.

import { keep, pocket } from "../seat/pocket.js";
import { changed, table } from "../seat/table.js";
import { openCard } from "./cards.js";
import { button, keyed, make, marked } from "./elements.js";
import { take } from "./offers.js";

/** @param {Wire.Trait} trait */
function traitButton({ name, spent, line }) {
  const label = spent ? [make("s", "", name), " ", make("small", "", "spent")] : name;
  const spend = button(line ? "trait primary" : "trait", label, () => take({ line, ready: true }));
  return keyed(name, marked(spend, { disabled: !line }));
}

/** @param {Wire.Pc} pc */
function actAs({ card, name }) {
  const isChosen = pocket.pc === card;
  const toggle = button("act-as", isChosen ? "Acting" : "Act as", () => {
    keep({ pc: isChosen ? undefined : card });
    changed();
  });
  return marked(toggle, { "aria-pressed": isChosen, "aria-label": `Act as ${name}` });
}

/** @param {boolean} everybody Otherwise a player sees only their own. */
export function pcCards(everybody) {
  const { pcs = [], gm } = table.status;
  const own = pcs.filter((pc) => pc.mine);
  const hasChoice = gm || pcs.filter((pc) => pc.playable).length > 1;
  const shown = everybody || hasChoice || table.isWatcher ? pcs : own;
  const pcCard = (/** @type {Wire.Pc} */ pc) => {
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
      pc.traits && make("div", "choices", pc.traits.map(traitButton)),
      !hasChoice &&
        pc.traits?.some(({ line }) => line) &&
        make("small", "cue", "Choose a trait to spend it on the open roll."),
    );
    return keyed(pc.card, card);
  };
  return shown.length > 0 && keyed("pcs", make("div", "pcs", shown.map(pcCard)));
}

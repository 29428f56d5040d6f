// The tabs, and what each spreads out.

import { wantPanel } from "../seat/panels.js";
import { pocket } from "../seat/pocket.js";
import { changed, table, turnTo } from "../seat/table.js";
import { indexCard, sortedCards } from "./cards.js";
import { button, fill, inputPart, keyed, make, marked, part, wideScreen } from "./elements.js";
import { icon } from "./icons.js";
import { offerButtons } from "./offers.js";
import { awaited, margin, panelPage, townMap } from "./panels.js";
import { pcCards } from "./pcs.js";
import { clearSlip } from "./slip.js";
import { closeRecap } from "./story.js";
import { underHeadings } from "./words.js";

/** A table may have thousands, so they are dealt out this many at a time. */
const CARDS_AT_ONCE = 60;
const OWN_TABS = [
  { name: "table", title: "Table" },
  { name: "cards", title: "Cards" },
];

const sift = inputPart("sift");
let dealt = CARDS_AT_ONCE;
let shownTab = "";

/** @param {Wire.Card[]} cards */
function dealMore(cards) {
  const more = () => {
    dealt += CARDS_AT_ONCE;
    changed();
  };
  return cards.length > dealt && button("quiet", `${cards.length - dealt} more cards`, more);
}

function tablePage() {
  const { step } = table.status;
  const guide =
    step && keyed("step", make("div", "step", make("p", "", step.text), offerButtons(step.offers)));
  if (!wideScreen.matches) return [pcCards(false), guide];
  const town =
    table.isWatcher && table.tabs.some(({ name }) => name === "map") && wantPanel("map")?.map;
  const cards = sortedCards().filter(({ kind }) => kind !== "pc");
  const deck = keyed("deck", make("div", "deck", cards.slice(0, dealt).map(indexCard)));
  return [
    guide,
    pcCards(true),
    margin(wantPanel("side")),
    town ? townMap(town) : [deck, dealMore(cards)],
    table.cards.size === 0 &&
      make("p", "empty", "The table is bare. Cards are laid here as they are made."),
  ];
}

function cardsPage() {
  const cards = sortedCards(sift.value);
  return [
    underHeadings(cards.slice(0, dealt), ({ group }) => group).map(({ heading, items }) =>
      keyed(
        heading,
        make(
          "div",
          "group",
          make("h3", "label", heading),
          make("div", "deck", items.map(indexCard)),
        ),
      ),
    ),
    dealMore(cards),
    cards.length === 0 &&
      make("p", "empty", sift.value ? "No card has those words." : "No cards yet."),
  ];
}

/** @param {string} tab */
function page(tab) {
  if (tab === "table") return tablePage();
  if (tab === "cards") return cardsPage();
  const panel = wantPanel(tab);
  return panel ? panelPage(panel) : awaited();
}

export function paintSpread() {
  const tabs = [...OWN_TABS, ...table.tabs];
  const tab = tabs.find(({ name }) => name === pocket.tab) ?? tabs[0];
  const tabButton = (/** @type {Wire.Tab} */ { name, title }) => {
    const turn = button("", [icon(name), title], () => {
      clearSlip();
      closeRecap();
      turnTo(name);
    });
    return marked(turn, { "aria-current": name === tab.name && "page" });
  };
  fill(part("tabs"), tabs.map(tabButton));
  part("room").dataset.tab = tab.name;
  marked(part("view"), { "aria-label": tab.title });
  sift.hidden = tab.name !== "cards";
  const hadTimeline = document.querySelector(".timeline") !== null;
  fill(
    part("spread"),
    keyed(tab.name, make("div", "page", make("h2", "unseen", tab.title), page(tab.name))),
  );
  if (shownTab !== tab.name) part("view").scrollTop = 0;
  shownTab = tab.name;
  // Tonight is the last column.
  const timeline = document.querySelector(".timeline");
  if (timeline && !hadTimeline) timeline.scrollLeft = timeline.scrollWidth;
}

sift.oninput = changed;
wideScreen.onchange = changed;

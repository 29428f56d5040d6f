// The tabs, and what each spreads out.

import { wantPanel } from "../seat/panels.js";
import { storage } from "../seat/storage.js";
import { changed, table, turnTo } from "../seat/table.js";
import { awaited } from "./awaited.js";
import { boardPage } from "./board.js";
import { indexCard, sortedCards } from "./cards.js";
import {
  button,
  byId,
  fill,
  inputById,
  keyed,
  make,
  wideScreen,
  withAttributes,
} from "./elements.js";
import { framed, isTelevision } from "./fitting.js";
import { icon } from "./icons.js";
import { closeRecap } from "./log.js";
import { townMap } from "./map.js";
import { tray } from "./moving.js";
import { mapWithClock } from "./night.js";
import { clearPassingNews } from "./notice.js";
import { offerButtons } from "./offers.js";
import { fatesPage, latestNights, margin, panelPage } from "./panels.js";
import { pcCards } from "./pcs.js";
import { hasScreen, screenPage } from "./screen.js";
import { stopTelevising, televised } from "./television.js";
import { underHeadings } from "./words.js";

/** A table may have thousands, so they are dealt out this many at a time. */
const CARDS_AT_ONCE = 60;
const OWN_TABS = [
  { name: "table", title: "Table" },
  { name: "cards", title: "Cards" },
];

const SCREEN_TAB = { name: "screen", title: "Screen" };

const search = inputById("search");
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

function guide() {
  const { step } = table.status;
  return (
    step && keyed("step", make("div", "step", make("p", "", step.text), offerButtons(step.offers)))
  );
}

function tablePage() {
  if (!wideScreen.matches) return [pcCards(false), guide()];
  const town =
    table.isWatcher && table.tabs.some(({ name }) => name === "map") && wantPanel("map")?.map;
  if (town) {
    return [
      framed("pcs", "paged", pcCards(true)),
      framed("margin", "paged", margin(wantPanel("side"))),
      framed("town", "whole", townMap(town)),
    ];
  }
  const cards = sortedCards().filter(({ kind }) => kind !== "pc");
  const deck = keyed("deck", make("div", "deck", cards.slice(0, dealt).map(indexCard)));
  return framed("table", "paged", [
    !table.isWatcher && guide(),
    pcCards(true),
    margin(wantPanel("side")),
    deck,
    dealMore(cards),
    table.cards.size === 0 &&
      make("p", "empty", "The table is bare. Cards are laid here as they are made."),
  ]);
}

function cardsPage() {
  const cards = sortedCards(search.value);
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
      make("p", "empty", search.value ? "No card has those words." : "No cards yet."),
  ];
}

/** @param {string} tab */
function page(tab) {
  if (tab === "table") return tablePage();
  if (tab === "screen") return [guide(), screenPage()];
  if (tab === "cards") return framed(tab, "paged", cardsPage());
  const panel = tab === "timeline" ? latestNights() : wantPanel(tab);
  if (!panel) return awaited();
  if (panel.board) return boardPage(panel, panel.board);
  if (panel.map && isTelevision()) return framed(tab, "whole", mapWithClock(panel.map));
  if (panel.map) return [mapWithClock(panel.map), hasScreen() && tray(panel.map), panelPage(panel)];
  return framed(tab, "paged", tab === "fates" ? fatesPage(panel) : panelPage(panel));
}

/** @param {string} name */
export function chooseTab(name) {
  clearPassingNews();
  closeRecap();
  stopTelevising();
  turnTo(name);
}

export function paintTabs() {
  const tabs = [...(hasScreen() ? [SCREEN_TAB] : []), ...OWN_TABS, ...table.tabs];
  const tab = tabs.find(({ name }) => name === storage.tab) ?? OWN_TABS[0];
  const tabButton = (/** @type {Wire.Tab} */ { name, title }) => {
    const turn = button("", [icon(name), title], () => chooseTab(name));
    return keyed(
      `to ${name}`,
      withAttributes(turn, { "aria-current": name === tab.name && "page" }),
    );
  };
  fill(byId("tabs"), tabs.map(tabButton));
  byId("room").dataset.tab = tab.name;
  withAttributes(byId("view"), { "aria-label": tab.title });
  search.hidden = tab.name !== "cards";
  const before = document.querySelector(".timeline");
  const tonightBefore = before?.querySelector("thead th:last-child")?.textContent;
  const { name, title, body } = televised(tab.name) ?? { ...tab, body: page(tab.name) };
  fill(byId("pages"), keyed(name, make("div", "page", make("h2", "unseen", title), body)));
  if (shownTab !== name) byId("view").scrollTop = 0;
  shownTab = name;
  // Tonight is the last column.
  const grid = document.querySelector(".timeline");
  if (
    grid &&
    (grid !== before || grid.querySelector("thead th:last-child")?.textContent !== tonightBefore)
  ) {
    grid.scrollLeft = grid.scrollWidth;
  }
}

search.oninput = changed;
wideScreen.onchange = changed;

// Moving people about the town: dragged to a place, or picked and then given one from a list.

import { asking } from "../seat/asking.js";
import { on } from "../seat/link.js";
import { askPanel, wantPanel } from "../seat/panels.js";
import { isConcealed } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { awaited } from "./awaited.js";
import { sortedCards } from "./cards.js";
import { button, byId, fill, keyed, make, wideScreen, withAttributes } from "./elements.js";
import { showOutOfReach, showRefusal } from "./notice.js";
import { offerButtons, take } from "./offers.js";
import { isSheetOpen, openSheet } from "./sheet.js";
import { plain, words } from "./words.js";

const PEOPLE = ["pc", "npc", "wolf", "family"];
const MOST_IN_THE_TRAY = 40;
/** A press that strays no further than this is a tap. */
const SLOP_PX = 6;

/** @type {{ card: string, x: number, y: number, token?: HTMLElement } | undefined} */
let drag;

/** @param {Wire.Panel} panel */
function placesIn({ sections = [] }) {
  return sections.flatMap(({ rows = [] }) => rows).filter(({ offers }) => offers);
}

/** @param {Wire.Card} card */
function openMoving({ id, name }) {
  const body = make("div", "ways");
  const way = (/** @type {Wire.Row} */ { card, text, offers }) => {
    const row = make("div", "way", make("p", "", words(text)), offerButtons(offers));
    return keyed(card, withAttributes(row, { role: "group", "aria-label": plain(text) }));
  };
  const repaint = () => {
    const panel = wantPanel("moving", id);
    const ways = panel && placesIn(panel).map(way);
    fill(body, ways?.length === 0 ? make("p", "empty", "There is nowhere to go.") : ways);
    if (!ways) fill(body, awaited());
  };
  openSheet(`Move ${name}`, body, { repaint });
}

/** @param {string} card @param {string} place */
async function drop(card, place) {
  const wasConcealed = isConcealed();
  const panel = await asking(askPanel("moving", card));
  if (isConcealed() !== wasConcealed || isSheetOpen()) return;
  if (!panel) return showOutOfReach();
  const { text, offers = [] } = placesIn(panel).find((row) => row.card === place) ?? {};
  if (offers.length === 0) showRefusal(`You cannot move ${panel.title} there.`);
  else if (offers.length === 1) take(offers[0]);
  else openSheet(`${panel.title} to ${plain(text)}`, offerButtons(offers));
}

/** Everybody, and first those who are not on the map. @param {Wire.MapPlace[]} places */
export function tray(places) {
  const placed = new Set(places.flatMap(({ here = [] }) => here.flat().map(({ card }) => card)));
  const people = sortedCards()
    .filter(({ kind = "" }) => PEOPLE.includes(kind))
    .sort((one, other) => Number(placed.has(one.id)) - Number(placed.has(other.id)));
  const chip = (/** @type {Wire.Card} */ card) => {
    const classes = `person ${placed.has(card.id) ? "" : "nowhere"}`;
    const chip = button(classes, card.name, () => openMoving(card));
    return keyed(
      card.id,
      withAttributes(chip, { "data-mover": card.id, "aria-label": `Move ${card.name}` }),
    );
  };
  if (people.length === 0 || places.length === 0) return undefined;
  const cue = make("small", "", "Drag a name to a place, or choose one:");
  return keyed("tray", make("div", "tray", cue, people.slice(0, MOST_IN_THE_TRAY).map(chip)));
}

/** @param {PointerEvent} event */
function placeUnder({ clientX, clientY }) {
  return document.elementFromPoint(clientX, clientY)?.closest(".place");
}

function letGo() {
  drag?.token?.remove();
  drag = undefined;
  document.querySelector(".place.aimed")?.classList.remove("aimed");
}

byId("view").addEventListener("pointerdown", ({ target, button, clientX, clientY }) => {
  const card = target instanceof Element && target.closest("[data-mover]");
  if (!card || button !== 0 || table.isWatcher || !wideScreen.matches) return;
  drag = { card: card.getAttribute("data-mover") ?? "", x: clientX, y: clientY };
});

addEventListener("pointermove", (event) => {
  if (!drag) return;
  if (!drag.token && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLOP_PX) return;
  drag.token ??= document.body.appendChild(make("p", "dragged", table.cards.get(drag.card)?.name));
  drag.token.style.translate = `${event.clientX}px ${event.clientY}px`;
  document.querySelector(".place.aimed")?.classList.remove("aimed");
  placeUnder(event)?.classList.add("aimed");
});

addEventListener("pointerup", (event) => {
  const { card, token } = drag ?? {};
  letGo();
  if (!card || !token) return;
  // The release would otherwise click what the drag began on.
  const swallow = (/** @type {Event} */ click) => click.stopPropagation();
  addEventListener("click", swallow, { capture: true });
  setTimeout(() => removeEventListener("click", swallow, { capture: true }));
  const place = placeUnder(event);
  const isThere = place?.querySelector(`[data-mover="${CSS.escape(card)}"]`);
  if (place && !isThere) drop(card, place.getAttribute("data-key") ?? "");
});
addEventListener("pointercancel", letGo);
// Escape gives up, and the curtain must not leave a secret name under the pointer.
addEventListener("keydown", letGo);
on("welcome", letGo);

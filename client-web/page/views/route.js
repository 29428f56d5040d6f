// Changing a route by tapping: the hub's choices for one step, or for the next.

import { play } from "../seat/acts.js";
import { askPanel, wantPanel } from "../seat/panels.js";
import { storage } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { stamped } from "./ahead.js";
import { awaited } from "./awaited.js";
import { offerChoices } from "./choices.js";
import { button, byId, fill, make } from "./elements.js";
import { clearNotice, isRefusalShown } from "./notice.js";
import { offerButtons, take } from "./offers.js";
import { headline } from "./outlook.js";
import { closeSheet, openSheet } from "./sheet.js";
import { words } from "./words.js";

/** @typedef {(offer: Wire.Offer) => void} Choose */

/** @param {Wire.Section} section @param {Choose} choose */
function rowsOf({ rows = [] }, choose) {
  return rows.map(({ text, offers }) =>
    make("div", "way", text && make("p", "", words(text)), offerChoices(offers, choose)),
  );
}

/** @param {Wire.Section} section @param {Choose} choose */
function spread(section, choose) {
  const title = section.heading && make("h3", "label", section.heading);
  return make("div", "ways", title, rowsOf(section, choose));
}

/** @param {Wire.Section} section */
function folded(section) {
  return make("details", "", make("summary", "", section.heading), rowsOf(section, take));
}

/**
 * Asks once, when the hub has answered this seat's own acts. Were news to refresh the choices, they
 * could come to be for another step than the one that was tapped. As it is, the hub refuses them.
 * @param {string} choices
 * @param {HTMLElement} body
 * @param {(panel: Wire.Panel) => void} show
 * @returns {() => void} To run at each repaint.
 */
function fetching(choices, body, show) {
  let isAsked = false;
  return async () => {
    if (isAsked || !table.isLive || storage.unanswered?.length) return;
    isAsked = true;
    const panel = await askPanel("choices", choices);
    isAsked = Boolean(panel);
    if (!panel || !body.isConnected) return;
    if (panel.title) fill(byId("sheet-title"), panel.title);
    show(panel);
  };
}

/** @param {Wire.Lane} lane @param {Wire.LaneStep} step */
export function openStep({ name = "" }, { text = [], clash, choices }) {
  const trouble = clash && make("p", "warning", stamped(clash));
  if (!choices) return openSheet(name, [make("p", "line", stamped(text)), trouble]);
  const body = make("div", "route");
  let isShown = false;
  const fetch = fetching(choices, body, ({ sections: [first, ...rest] = [], offers }) => {
    isShown = true;
    fill(body, trouble, first && spread(first, take), offerButtons(offers), rest.map(folded));
  });
  const repaint = () => {
    if (!isShown) fill(body, awaited());
    fetch();
  };
  openSheet(name, body, { repaint });
}

/** @param {Wire.Lane | undefined} lane */
function soFar(lane) {
  const step = (/** @type {Wire.LaneStep} */ { label, clash }) =>
    make("li", clash ? "clash" : "", label, clash && [" (", stamped(clash), ")"]);
  return lane?.steps && make("ol", "so-far", lane.steps.slice(-3).map(step));
}

/** It stays open from one step to the next, with the forecast at its foot. @param {Wire.Lane} lane */
export function openRoute({ name = "", card, choices = "" }) {
  const [body, progress] = [make("fieldset", "route"), make("div", "")];
  const show = (/** @type {Wire.Panel} */ { sections = [], offers }) => {
    body.disabled = false;
    fill(
      body,
      sections.map((section) => spread(section, choose)),
      offerChoices(offers, choose),
    );
    body.parentElement?.scrollTo(0, 0);
  };
  let fetch = fetching(choices, body, show);
  /** @type {Choose} */
  const choose = (offer) => {
    if (!offer.ready) return void take(offer);
    // These choices start from where the route used to end.
    body.disabled = true;
    body.parentElement?.focus();
    play({ line: offer.line, target: offer.target }, undefined, offer.label);
    fetch = fetching(choices, body, show);
  };
  const repaint = () => {
    // It lies under the sheet.
    if (isRefusalShown()) return closeSheet();
    const panel = wantPanel("board");
    const lane = panel?.board?.lanes?.find((one) => one.card === card);
    fill(progress, table.isLive ? panel && [soFar(lane), headline(panel)] : awaited());
    fetch();
  };
  const foot = make("div", "form-foot progress", progress, button("primary", "Done", closeSheet));
  clearNotice();
  openSheet(name, [body, foot], { repaint });
}

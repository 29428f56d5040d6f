// The hub's notices, which stay above the table until they are put away: that the table went back,
// that the seat was opened elsewhere, that the file is in trouble.

import { on } from "../seat/link.js";
import { isConcealed } from "../seat/storage.js";
import { changed, isVeiled, table } from "../seat/table.js";
import { banner, button } from "./elements.js";

/** Nobody stands at a television to put one away. */
export const WATCHED_MS = 60_000;
const MOST_ALERTS = 3;

/** @typedef {{ text: string, cameConcealed: boolean }} Alert */

/** @type {Alert[]} */
let alerts = [];

/** @param {Alert | undefined} alert */
function putAway(alert) {
  alerts = alerts.filter((one) => one !== alert);
  changed();
}

export function clearAlerts() {
  alerts = [];
}

export function alertBanners() {
  const shown = alerts.filter(({ cameConcealed }) => cameConcealed || !isConcealed());
  return shown.map((alert) =>
    banner(
      `alert ${alert.text}`,
      alert.text,
      button("", "OK", () => putAway(alert)),
    ),
  );
}

/** @param {string} text */
function raise(text) {
  const alert = { text, cameConcealed: isConcealed() && !isVeiled() };
  alerts = [...alerts.filter((one) => one.text !== text), alert].slice(-MOST_ALERTS);
  if (table.isWatcher) setTimeout(putAway, WATCHED_MS, alert);
  changed();
  return alert;
}

/** Where the table was, which is wrong once the clock has moved. @type {Alert | undefined} */
let recollection;

on("notice", ({ text }) => {
  if (text) raise(text);
});

on("welcome", ({ notices, lasting_notice }) => {
  // It is sent once, and the log may be out of sight. It holds only what is on the table.
  const previously = lasting_notice !== undefined && notices?.[lasting_notice];
  if (previously) (recollection = raise(previously)).cameConcealed = true;
});

on("news", ({ entries }) => {
  if (entries?.some(({ kind }) => kind === "loop" || kind === "time")) putAway(recollection);
});

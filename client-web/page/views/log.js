// The log, and the recap that is laid over the table when the night starts again or ends.

import { on, send } from "../seat/link.js";
import { isRetraction } from "../seat/retraction.js";
import { table } from "../seat/table.js";
import { announce } from "./announce.js";
import { button, byId, fill, make } from "./elements.js";
import { framed } from "./fitting.js";
import { clearNotice, isRefusalShown, showNews } from "./notice.js";
import { capitalised, lines, plain, stamp, words } from "./words.js";

const RESETS = ["loop", "sunrise"];
/** Nobody stands at a television to put the recap away. */
const WATCHED_RECAP_MS = 60_000;
const NEAR_END_PX = 40;

const [story, log, recap] = [byId("story"), byId("log"), byId("recap")];
/** @type {string | undefined} */
let older;
/** The reader is at the end, so the log follows the news. */
let isFollowing = true;
let lastTop = 0;
let lastRange = 0;
let recapTimer = 0;

/** @param {Wire.Entry} entry */
function entryOf({ kind = "", who, text, details, privacy }) {
  const classes = `entry of-${kind} ${who ? "" : "unsigned"} ${privacy ? "private" : ""}`;
  const signed = [privacy && [stamp(privacy), " "], who && [make("b", "who", who), " "]];
  return make(
    "div",
    classes,
    make("p", "line", signed, words(text)),
    details && make("div", "details", lines(details)),
  );
}

function follow() {
  if (isFollowing) story.scrollTop = story.scrollHeight;
  [lastTop, lastRange] = [story.scrollTop, story.scrollHeight - story.clientHeight];
}

export function isLogInSight() {
  return story.offsetParent !== null;
}

/** For this screen alone. @param {Wire.Span[][]} answer */
export function logAnswer(answer) {
  log.append(make("div", "entry answer", lines(answer)));
  announce(answer.map(plain).join("\n"));
  follow();
}

export function followLog() {
  isFollowing = true;
  follow();
}

export function closeRecap() {
  clearTimeout(recapTimer);
  recap.hidden = true;
  recap.replaceChildren();
}

/** It takes no focus, and leaves the input line free. @param {Wire.Entry} entry */
function showRecap({ kind, who = "", text, details = [] }) {
  /** @type {HTMLElement[]} */
  const parts = [];
  for (const line of details) {
    const isHeading = line.length === 1 && line[0].role === "heading";
    if (isHeading || parts.length === 0) parts.push(make("div", ""));
    parts.at(-1)?.append(isHeading ? make("h3", "label", plain(line)) : make("p", "", words(line)));
  }
  closeRecap();
  // Its offers were for the night that has ended.
  if (!isRefusalShown()) clearNotice();
  recap.className = `of-${kind}`;
  fill(
    recap,
    make("span", "moon"),
    make("h2", "", capitalised(`${who} ${plain(text)}`.trim())),
    framed("recap", "paged", make("div", "recap", parts)),
    make(
      "div",
      "way-on",
      button("", kind === "loop" ? "Play on" : "Back to the table", closeRecap),
    ),
  );
  recap.hidden = false;
  recap.scrollTop = 0;
  if (table.isWatcher && kind === "loop") recapTimer = setTimeout(closeRecap, WATCHED_RECAP_MS);
}

/** @param {string | undefined} cursor */
function setOlder(cursor) {
  older = cursor;
  byId("older").hidden = !cursor;
}

export function clearLog() {
  log.replaceChildren();
  setOlder(undefined);
}

/** For those who cannot see the log. @param {Wire.Entry[]} entries */
function report(entries) {
  for (const { privacy, who, text, details } of entries) {
    announce([privacy, who, plain(text), details?.map(plain).join(". ")].filter(Boolean).join(" "));
  }
  // Somebody else's whisper waits among the matters.
  const passing = entries.filter(
    ({ kind, who }) => kind !== "whisper" || who === table.status.name,
  );
  if (passing.length > 0 && !isLogInSight() && !isRefusalShown() && recap.hidden)
    showNews(passing.map(entryOf));
}

on("welcome", (welcome) => {
  const entries = (welcome.log ?? []).flatMap((entry) => [
    entry.id === welcome.missed_from && make("p", "missed label", "While you were away"),
    entryOf(entry),
  ]);
  fill(log, entries);
  setOlder(welcome.older);
  // Its news went with everything else that was on show.
  if (welcome.retracted !== undefined) report(welcome.log?.filter(isRetraction).slice(-1) ?? []);
  for (const text of welcome.notices ?? []) logAnswer([[{ text }]]);
  follow();
});

on("news", ({ entries }) => {
  if (!entries) return;
  for (const entry of entries) {
    log.append(entryOf(entry));
    if (RESETS.includes(entry.kind ?? "")) showRecap(entry);
    else if (entry.kind === "undo" || isRetraction(entry)) closeRecap();
  }
  report(entries);
  byId("newer").hidden = isFollowing;
  follow();
});

on("notice", ({ text }) => {
  if (!text) return;
  // Its banner tells a screen reader.
  log.append(make("div", "entry answer", lines([[{ text }]])));
  follow();
});

on("page", (page) => {
  const fromEnd = story.scrollHeight - story.scrollTop;
  log.prepend(...(page.entries ?? []).map(entryOf));
  setOlder(page.older);
  story.scrollTop = story.scrollHeight - fromEnd;
});

byId("older").onclick = () => {
  if (older && table.isLive) send({ type: "older", cursor: older });
  if (table.isLive) older = undefined;
};
byId("newer").onclick = followLog;
story.onscroll = () => {
  const range = story.scrollHeight - story.clientHeight;
  const hasScrolledUp = range === lastRange && story.scrollTop < lastTop;
  // Only scrolling up lets go: the log also leaves its end when a keyboard shrinks it.
  isFollowing = range - story.scrollTop < NEAR_END_PX || (isFollowing && !hasScrolledUp);
  [lastTop, lastRange] = [story.scrollTop, range];
  if (isFollowing) byId("newer").hidden = true;
};
new ResizeObserver(follow).observe(story);

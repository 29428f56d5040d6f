// The notice above the input line: a refusal, an act's follow-ups, or news while the log is out of sight.

import { on } from "../seat/link.js";
import { hintFor } from "../seat/table.js";
import { announce } from "./announce.js";
import { byId, fill, make } from "./elements.js";
import { iconButton } from "./icons.js";

/** @typedef {import("./elements.js").Child} Child */

const notice = byId("notice");
/** They outlast other people's news and a change of tab. @type {Child} */
let followUps;
/** Each refusal on show, with the move that it refused. @type {{ node: HTMLElement, move?: Wire.Play, isOfLink?: boolean }[]} */
let refusals = [];

/** @param {"refusal" | "news"} kind @param {import("./elements.js").Children} children */
function show(kind, ...children) {
  const body = make("div", "", children);
  notice.className = body.firstChild ? kind : "";
  notice.replaceChildren();
  if (body.firstChild) notice.append(body, iconButton("close", "Dismiss", clearNotice));
  // The newest is last.
  notice.scrollTop = kind === "news" ? notice.scrollHeight : 0;
}

/** @param {Child} entries */
export function showNews(entries) {
  show("news", entries, followUps);
}

/** Under the act's own news, where that is on show. @param {Child} ripples @param {Child} offers */
export function showFollowUps(ripples, offers) {
  followUps = offers;
  showNews([[...notice.querySelectorAll(".entry")], ripples]);
}

export function isNewsShown() {
  return notice.querySelector(".entry") !== null;
}

export function clearNotice() {
  [followUps, refusals] = [undefined, []];
  notice.className = "";
  fill(notice);
}

/** Leaves only what there is still to choose. */
export function clearPassingNews() {
  refusals = [];
  showNews(undefined);
}

export function isRefusalShown() {
  return notice.className === "refusal";
}

/** @param {typeof refusals} standing */
function setRefusals(standing) {
  refusals = standing;
  if (standing.length === 0) return clearPassingNews();
  show(
    "refusal",
    standing.map(({ node }) => node),
  );
}

/**
 * Acts that a dropped link held are answered together, so a refusal joins those on show.
 * @param {string} text
 * @param {Child} [offers]
 * @param {Wire.Play} [move]
 */
export function showRefusal(text, offers, move) {
  const node = make("div", "", make("p", "", text), offers);
  setRefusals([
    ...refusals.filter((one) => one.node.textContent !== node.textContent),
    { node, move },
  ]);
  announce(text);
}

export function showOutOfReach() {
  showRefusal("The table is out of reach. Try again when it is back.");
  refusals[refusals.length - 1].isOfLink = true;
}

// A refusal goes when its cause does: the link is back, or the move would now be played.
on("welcome", () => {
  if (refusals.some(({ isOfLink }) => isOfLink)) {
    setRefusals(refusals.filter(({ isOfLink }) => !isOfLink));
  }
});
on("news", () => {
  refusals.forEach(async (refusal) => {
    const { line, act, target, pc } = refusal.move ?? {};
    const hint = refusal.move && (await hintFor({ line, act, target, pc }));
    if (hint && !hint.refused && refusals.includes(refusal)) {
      setRefusals(refusals.filter((one) => one !== refusal));
    }
  });
});

// The notice above the input line: a refusal, an act's follow-ups, or news while the log is out of sight.

import { announce } from "./announce.js";
import { byId, fill, make } from "./elements.js";
import { iconButton } from "./icons.js";

const notice = byId("notice");

/** @param {"refusal" | "news"} kind @param {import("./elements.js").Children} children */
export function showNotice(kind, ...children) {
  notice.className = kind;
  fill(notice, make("div", "", children), iconButton("close", "Dismiss", clearNotice));
  // The newest is last.
  notice.scrollTop = kind === "news" ? notice.scrollHeight : 0;
}

/** Under the act's own news, where that is on show. @param {import("./elements.js").Children} children */
export function showFollowUps(...children) {
  const news = [...notice.querySelectorAll(".entry")].map((entry) => entry.cloneNode(true));
  showNotice("news", news, children);
}

export function isNewsShown() {
  return notice.querySelector(".entry") !== null;
}

export function clearNotice() {
  notice.className = "";
  notice.replaceChildren();
}

export function isRefusalShown() {
  return notice.className === "refusal";
}

/**
 * Acts that a dropped link held are answered together, so a refusal joins those on show.
 * @param {string} text
 * @param {import("./elements.js").Child} [offers]
 */
export function showRefusal(text, offers) {
  const earlier = isRefusalShown() ? [...(notice.firstChild?.childNodes ?? [])] : [];
  clearNotice();
  showNotice("refusal", earlier, make("p", "", text), offers);
  announce(text);
}

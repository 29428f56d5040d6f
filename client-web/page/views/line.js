// The input line, with the hub's completions and what Enter would do.

import { play } from "../seat/acts.js";
import { storage, store } from "../seat/storage.js";
import { hintFor, targetOf } from "../seat/table.js";
import { offerChoices } from "./choices.js";
import { byId, fill, inputById, make, withAttributes } from "./elements.js";
import { openForm } from "./form.js";
import { icon } from "./icons.js";
import { openMoves, verbTitle } from "./moves.js";
import { clearNotice, isRefusalShown } from "./notice.js";
import { forecast } from "./words.js";

const input = inputById("line");
/** For the line as it stands. @type {Wire.Hint | undefined} */
let hint;
let selected = -1;
let asks = 0;
/** The line has changed since the hub last said what it makes of it. */
let isAhead = false;
/** Tab was pressed before the completions had come. */
let isTabHeld = false;
/** Never stored, since a line may be secret. @type {string[]} */
let history = [];
let recalled = 0;

/** @param {string} text @param {string} [target] Of the offer that it came from. */
export function setLine(text, target) {
  store({ target });
  input.value = text;
  edited();
}

export function forgetHistory() {
  if (recalled > 0) setLine("");
  history = [];
  recalled = 0;
}

/** The next repaint asks for a fresh one. */
export function dropHint() {
  asks++;
  hint = undefined;
  paint();
}

function edited() {
  store({ line: input.value, target: input.value.trim() ? storage.target : undefined });
  hint = undefined;
  selected = -1;
  isAhead = true;
  isTabHeld = false;
  refreshHint();
}

export async function refreshHint() {
  const ask = ++asks;
  const typing = { line: input.value, target: storage.target };
  const fresh = input.value.trim() ? await hintFor(typing) : undefined;
  if (ask !== asks) return;
  hint = fresh;
  const [first] = isTabHeld ? completions() : [];
  isAhead = isTabHeld = false;
  if (first) complete(first.text);
  else paint();
}

function completions() {
  return hint?.completions?.filter(({ text }) => text !== input.value) ?? [];
}

function complete(text = "", target = storage.target) {
  setLine(text, target);
  input.focus();
}

function paint() {
  const options = completions().map(({ label, about, text }, at) => {
    const option = make("div", "", label, about && make("small", "", about));
    option.onclick = () => complete(text);
    return withAttributes(option, {
      role: "option",
      id: `option-${at}`,
      "aria-selected": at === selected,
    });
  });
  fill(byId("completions"), options);
  byId("completions").hidden = options.length === 0;
  byId("completions").children[selected]?.scrollIntoView({ block: "nearest" });
  withAttributes(input, {
    "aria-expanded": options.length > 0,
    "aria-activedescendant": options[selected]?.id ?? "",
  });
  const { reading, memory, warnings, outcome, seenBy } = forecast(hint ?? {});
  const offers = offerChoices(hint?.offers, (offer) => complete(offer.line, targetOf(offer)));
  const verdict = make("div", "verdict", reading, warnings, outcome, seenBy);
  fill(byId("hint"), hint && [memory, offers, verdict]);
  byId("dock").classList.toggle("typing", hint !== undefined);
}

/** @param {number} step */
function move(step) {
  const count = completions().length;
  if (count > 0 && recalled === 0) {
    selected = selected < 0 && step < 0 ? count - 1 : (selected + step + count) % count;
    paint();
  } else if (recalled > 0 || !input.value) {
    recalled = Math.max(0, Math.min(history.length, recalled - step));
    setLine(history[history.length - recalled] ?? "");
  }
}

input.oninput = () => {
  if (isRefusalShown()) clearNotice();
  recalled = 0;
  edited();
};

input.onkeydown = (/** @type {KeyboardEvent} */ event) => {
  if (event.isComposing) return;
  const chosen = completions()[selected];
  const isTab = event.key === "Tab" && !event.shiftKey;
  if (event.key === "ArrowDown" || event.key === "ArrowUp") move(event.key === "ArrowUp" ? -1 : 1);
  else if (event.key === "Enter" && chosen) complete(chosen.text);
  else if (isTab && completions().length > 0) complete((chosen ?? completions()[0]).text);
  else if (isTab && isAhead && !isTabHeld) isTabHeld = true;
  else if (event.key === "Escape" && input.value) setLine("");
  else return;
  event.preventDefault();
};

byId("entry").onsubmit = (event) => {
  event.preventDefault();
  const [line, { target }] = [input.value, storage];
  const form = hint?.incomplete && hint.act;
  if (!line.trim()) return;
  recalled = 0;
  setLine("");
  clearNotice();
  if (form) {
    const typed = Object.keys(form.fields ?? {});
    return openForm({ title: verbTitle(form.verb), act: form, typed, target });
  }
  history.push(line);
  play({ line, target }, { line, target });
};

// Putting a phone's keyboard away would move the button from under the finger.
byId("dock").onmousedown = (event) => {
  if (event.target instanceof Element && event.target.closest("button, [role=option]")) {
    event.preventDefault();
  }
};
byId("all-moves").onclick = openMoves;
byId("all-moves").append(icon("more"));
byId("send").append(icon("send"));

// The input line, with the hub's completions and what Enter would do.

import { play } from "../seat/acts.js";
import { keep } from "../seat/pocket.js";
import { hintFor } from "../seat/table.js";
import { fill, inputPart, make, marked, part } from "./elements.js";
import { openForm } from "./form.js";
import { icon } from "./icons.js";
import { openMoves, verbTitle } from "./moves.js";
import { offerButtons } from "./offers.js";
import { clearSlip, isRefusalShown } from "./slip.js";
import { forecast } from "./words.js";

const input = inputPart("line");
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

/** @param {string} text */
export function setLine(text) {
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
  keep({ line: input.value });
  hint = undefined;
  selected = -1;
  isAhead = true;
  isTabHeld = false;
  refreshHint();
}

export async function refreshHint() {
  const ask = ++asks;
  const fresh = input.value.trim() ? await hintFor({ line: input.value }) : undefined;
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

function complete(text = "") {
  setLine(text);
  input.focus();
}

function paint() {
  const options = completions().map(({ label, about, text }, at) => {
    const option = make("div", "", label, about && make("small", "", about));
    option.onclick = () => complete(text);
    return marked(option, { role: "option", id: `option-${at}`, "aria-selected": at === selected });
  });
  fill(part("completions"), options);
  part("completions").hidden = options.length === 0;
  part("completions").children[selected]?.scrollIntoView({ block: "nearest" });
  marked(input, {
    "aria-expanded": options.length > 0,
    "aria-activedescendant": options[selected]?.id ?? "",
  });
  const { memory, outcome, seenBy } = forecast(hint ?? {});
  const offers = offerButtons(hint?.offers, ({ line }) => complete(line));
  fill(
    part("hint"),
    hint && [memory, offers, make("div", "verdict", make("div", "", outcome), seenBy)],
  );
  part("dock").classList.toggle("typing", hint !== undefined);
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
  if (isRefusalShown()) clearSlip();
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

part("entry").onsubmit = (event) => {
  event.preventDefault();
  const line = input.value;
  const form = hint?.incomplete && hint.act;
  if (!line.trim()) return;
  recalled = 0;
  setLine("");
  clearSlip();
  if (form) {
    const typed = Object.keys(form.fields ?? {});
    return openForm({ title: verbTitle(form.verb), act: form, typed });
  }
  history.push(line);
  play({ line }, { line });
};

// Putting a phone's keyboard away would move the button from under the finger.
part("dock").onmousedown = (event) => {
  if (event.target instanceof Element && event.target.closest("button, [role=option]")) {
    event.preventDefault();
  }
};
part("all-moves").onclick = openMoves;
part("all-moves").append(icon("more"));
part("send").append(icon("send"));

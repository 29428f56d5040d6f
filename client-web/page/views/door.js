// Getting a seat, and getting it back: by a token, the table's code, or the host's key.

import { sendUnanswered } from "../seat/acts.js";
import { dial, hangUp, hear, send } from "../seat/link.js";
import {
  forgetSeat,
  keep,
  keepSeat,
  keptSeats,
  pocket,
  refill,
  updateKeptSeats,
} from "../seat/pocket.js";
import { table } from "../seat/table.js";
import { button, fill, hasKeyboard, inputPart, make, part } from "./elements.js";
import { openForm } from "./form.js";
import { setLine } from "./line.js";
import { isSheetOpen } from "./sheet.js";
import { clearNews, clearRoom, clearTyping } from "./traces.js";

const PROTOCOL = 1;
const SLOW_RETRY_MS = 5000;
const UNKNOWN_SEAT =
  "The table no longer knows this device. It was signed out, or the table went back to an older copy.";

const [code, name, key] = [inputPart("door-code"), inputPart("door-name"), inputPart("door-key")];
/** What the user has just asked for. It may hold the key, so it is never stored.
 * @type {Wire.Hello | undefined} */
let attempt;
/** @type {string[]} */
let seatNames = [];
let isOpenTable = false;
let isArriving = false;

/** @param {Wire.Hello} hello */
function knock(hello) {
  attempt = hello;
  keep({ hasLeft: false, code: code.value.trim() || pocket.code });
  dial();
}

/** @param {import("../seat/pocket.js").KeptSeat} kept @returns {Wire.Hello} */
function resuming({ token, gm }) {
  // Whoever opens a GM's screen again may have company.
  return { token, curtain: gm };
}

/** @param {string} word @param {boolean} isAsking */
function showDoor(word, isAsking) {
  part("room").hidden = true;
  clearRoom();
  part("door").hidden = false;
  part("door-form").hidden = !isAsking;
  fill(part("door-word"), word);
  fill(part("door-ways"), isAsking && otherWays());
}

function otherWays() {
  const kept = keptSeats();
  const lost = seatNames.filter((called) => !kept.some((seat) => seat.name === called));
  const seats = [
    kept.map((seat) => button("", seat.name, () => knock(resuming(seat)))),
    lost.map((called) => button("", called, () => knock({ name: called }))),
  ].flat();
  const isKeyed = !part("door-key-row").hidden;
  const swapCredential = () => {
    part("door-key-row").hidden = isKeyed;
    key.value = "";
    ask();
  };
  return [
    seats.length > 0 && [make("h2", "label", "Been here before?"), make("div", "choices", seats)],
    make(
      "div",
      "choices others",
      !isKeyed && button("quiet", "Only watch", () => knock({ watch: true })),
      button("quiet", isKeyed ? "I am a player" : "I have the key", swapCredential),
    ),
  ];
}

function ask(word = "") {
  showDoor(word, true);
  const isKeyed = !part("door-key-row").hidden;
  part("door-code-row").hidden = isOpenTable || Boolean(pocket.code) || isKeyed;
  const field = isKeyed ? key : part("door-code-row").hidden ? name : code;
  field.focus();
  field.select();
}

export function leave() {
  hangUp();
  attempt = undefined;
  keep({ hasLeft: true, pass: undefined, newest: undefined });
  ask("You have left the table.");
}

/** Leaves nothing of the seat in this browser, for whoever has it next. @param {string} word */
function forget(word) {
  hangUp();
  forgetSeat(pocket.pass?.token);
  attempt = undefined;
  seatNames = [];
  code.value = name.value = "";
  refill({ table: pocket.table, hasLeft: true });
  ask(word);
}

export function leaveAndForget() {
  forget("You have left the table, and this browser has forgotten the seat.");
}

/** Takes the code out of the address, where it would stay in the browser's history. */
export function readInvitation() {
  const invited = new URLSearchParams(location.hash.slice(1)).get("code");
  if (location.hash) history.replaceState(null, "", location.pathname);
  if (invited) keep({ code: invited });
  if (!table.isLive) dial();
}

hear("table", (greeting) => {
  if (greeting.id !== pocket.table) {
    // Nothing meant for one table may reach another that took its address.
    if (pocket.table) attempt = undefined;
    refill({ table: greeting.id, code: pocket.code });
    setLine("");
  }
  isOpenTable = greeting.open ?? false;
  isArriving = true;
  document.title = `${table.title} · Garou`;
  fill(part("door-title"), table.title);
  if (greeting.protocol !== PROTOCOL) {
    hangUp();
    return showDoor("The hub is now another version of Garou. Reload this page.", false);
  }
  const [last] = pocket.hasLeft ? [] : keptSeats();
  if (!attempt && !pocket.pass && last) attempt = resuming(last);
  // With nothing to show, an empty name still learns whether the code is right, and who sits here.
  send({
    type: "hello",
    code: pocket.code,
    curtain: pocket.curtain,
    newest: pocket.newest,
    parts: true,
    ...(attempt ?? pocket.pass),
  });
});

hear("waiting", ({ text = "" }) => {
  showDoor(text, false);
  const giveUp = () => {
    hangUp();
    attempt = undefined;
    ask();
  };
  fill(part("door-ways"), button("", "Choose another name", giveUp));
});

hear("turned_away", ({ why, text = "", names }) => {
  if (why === "slow") {
    dial(SLOW_RETRY_MS);
    return showDoor(text, false);
  }
  hangUp();
  const { token } = attempt ?? pocket.pass ?? {};
  const wasAsked = attempt ? !token : why === "code" && pocket.code;
  const isRoutine = (why === "name" || why === "code") && !wasAsked;
  if (token && why) forgetSeat(token);
  if (why === "kicked") return forget(text);
  const wasSeated = Boolean(token && !attempt);
  keep({ pass: undefined, code: why === "code" ? undefined : pocket.code });
  attempt = undefined;
  seatNames = names ?? seatNames;
  ask(!isRoutine ? text : wasSeated ? UNKNOWN_SEAT : "");
});

hear("welcome", ({ seat, token, status, seats = [] }) => {
  if (seat !== pocket.seat) {
    refill({ table: pocket.table, code: pocket.code, newest: pocket.newest, seat });
    clearTyping();
    clearNews();
  }
  keep({ pass: seat === undefined ? { watch: true } : { token } });
  if (seat !== undefined && token) {
    keepSeat({ seat, token, name: status?.name ?? "", gm: status?.gm ?? false });
  }
  updateKeptSeats(seats);
  if (!isArriving) return;
  isArriving = false;
  attempt = undefined;
  code.value = name.value = key.value = "";
  part("door-key-row").hidden = true;
  const wasOutside = !part("door").hidden;
  part("door").hidden = true;
  part("room").hidden = false;
  sendUnanswered();
  if (wasOutside) setLine(pocket.line ?? "");
  if (wasOutside && hasKeyboard.matches) part("line").focus();
  if (pocket.form && !isSheetOpen()) openForm(pocket.form);
});

hear("news", ({ seats }) => seats && updateKeptSeats(seats));

// The seat may be open in another tab, which would store its token again.
addEventListener("storage", ({ key }) => {
  const isKept = keptSeats().some(({ seat }) => seat === pocket.seat);
  if (key === `garou:${pocket.table}` && pocket.pass?.token && !isKept) leaveAndForget();
});

hear("lost", () => {
  if (part("door").hidden) return;
  fill(
    part("door-word"),
    "The table does not answer. Is this device on the host's Wi-Fi? Trying again.",
  );
});

part("door-form").onsubmit = (event) => {
  event.preventDefault();
  knock({ name: name.value, key: key.value.trim() || undefined });
};

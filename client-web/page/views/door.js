// Getting a seat, and getting it back: by a token, the table's code, or the host's key or pass.

import { sendUnanswered } from "../seat/acts.js";
import { leanHello } from "../seat/lean.js";
import { connect, disconnect, isBarred, on, send } from "../seat/link.js";
import {
  forgetSeat,
  replaceStorage,
  storage,
  store,
  storedSeats,
  storeSeat,
  updateStoredSeats,
} from "../seat/storage.js";
import { table } from "../seat/table.js";
import { button, byId, fill, hasKeyboard, inputById, make } from "./elements.js";
import { openForm } from "./form.js";
import { setLine } from "./line.js";
import { isSheetOpen } from "./sheet.js";
import { clearNews, clearRoom, clearTyping } from "./traces.js";

const PROTOCOL = 1;
const SLOW_RETRY_MS = 5000;
const UNKNOWN_SEAT =
  "The table no longer knows this device. It was signed out, or the table went back to an earlier copy.";

const [code, name, key] = [inputById("door-code"), inputById("door-name"), inputById("door-key")];
/** What the user has just asked for. It may hold the key, so it is never stored.
 * @type {Wire.Hello | undefined} */
let attempt;
/** @type {string[]} */
let seatNames = [];
let isOpenTable = false;
let isArriving = false;
/** From the address bar, until it has been used. @type {string | undefined} */
let invitedWith;

/** @param {Wire.Hello} hello */
function askForSeat(hello) {
  attempt = hello;
  store({ hasLeft: false, code: code.value.trim() || storage.code });
  connect();
}

/** @param {import("../seat/storage.js").StoredSeat} kept @returns {Wire.Hello} */
function resuming({ token, gm }) {
  // Whoever opens a GM's screen again may have company.
  return { token, curtain: gm };
}

/** @param {string} word @param {boolean} isAsking */
function showDoor(word, isAsking) {
  byId("room").hidden = true;
  clearRoom();
  byId("door").hidden = false;
  byId("door-form").hidden = !isAsking;
  fill(byId("door-word"), word);
  fill(byId("door-ways"), isAsking && otherWays());
}

function otherWays() {
  const kept = storedSeats();
  const lost = seatNames.filter((called) => !kept.some((seat) => seat.name === called));
  const seats = [
    kept.map((seat) => button("", seat.name, () => askForSeat(resuming(seat)))),
    lost.map((called) => button("", called, () => askForSeat({ name: called }))),
  ].flat();
  const isKeyed = !byId("door-key-row").hidden;
  const swapCredential = () => {
    byId("door-key-row").hidden = isKeyed;
    key.value = "";
    ask();
  };
  return [
    seats.length > 0 && [make("h2", "label", "Been here before?"), make("div", "choices", seats)],
    make(
      "div",
      "choices others",
      !isKeyed && button("quiet", "Only watch", () => askForSeat({ watch: true })),
      button("quiet", isKeyed ? "I am a player" : "I have the key", swapCredential),
    ),
  ];
}

function ask(word = "") {
  showDoor(word, true);
  const isKeyed = !byId("door-key-row").hidden;
  byId("door-code-row").hidden = isOpenTable || Boolean(storage.code) || isKeyed;
  const field = isKeyed ? key : byId("door-code-row").hidden ? name : code;
  field.focus();
  field.select();
}

export function leave() {
  disconnect();
  attempt = undefined;
  store({ hasLeft: true, pass: undefined, newest: undefined });
  ask("You have left the table.");
}

/** Leaves nothing of the seat in this browser, for whoever has it next. @param {string} word */
function forget(word) {
  disconnect();
  forgetSeat(storage.pass?.token);
  attempt = undefined;
  seatNames = [];
  code.value = name.value = "";
  replaceStorage({ table: storage.table, hasLeft: true });
  ask(word);
}

export function leaveAndForget() {
  forget("You have left the table, and this browser has forgotten the seat.");
}

/** Takes the code or the pass out of the address, where it would stay in the browser's history. */
export function readInvitation() {
  const given = new URLSearchParams(location.hash.slice(1));
  const [invited, pass] = [given.get("code"), given.get("pass")];
  if (location.hash) history.replaceState(null, "", location.pathname);
  invitedWith = invited ?? undefined;
  if (invited) store({ code: invited });
  if (pass) askForSeat({ pass });
  else if (!table.isLive) connect();
}

on("table", (greeting) => {
  if (greeting.id !== storage.table) {
    // Nothing meant for one table may reach another that took its address.
    if (storage.table && !attempt?.pass) attempt = undefined;
    replaceStorage({ table: greeting.id, code: storage.table ? invitedWith : storage.code });
    setLine("");
  }
  invitedWith = undefined;
  isOpenTable = greeting.open ?? false;
  isArriving = true;
  document.title = `${table.title} · Garou`;
  fill(byId("door-title"), table.title);
  if (greeting.protocol !== PROTOCOL) {
    disconnect();
    return showDoor("The hub is now another version of Garou. Reload this page.", false);
  }
  const [last] = storage.hasLeft ? [] : storedSeats();
  if (!attempt && !storage.pass && last) attempt = resuming(last);
  if (!storage.claim) store({ claim: crypto.getRandomValues(new Uint32Array(4)).join("-") });
  // With nothing to show, an empty name still learns whether the code is right, and who sits here.
  send({
    type: "hello",
    code: storage.code,
    curtain: storage.curtain && !attempt?.watch,
    newest: storage.newest,

    shows_tabs: true,
    claim: storage.claim,
    ...leanHello(),
    ...(attempt ?? storage.pass),
  });
});

on("waiting", ({ text = "" }) => {
  showDoor(text, false);
  const giveUp = () => {
    disconnect();
    attempt = undefined;
    ask();
  };
  fill(byId("door-ways"), button("", "Choose another name", giveUp));
});

on("turned_away", ({ why, text = "", names }) => {
  if (why === "slow") {
    connect(SLOW_RETRY_MS);
    return showDoor(text, false);
  }
  disconnect();
  const { token } = attempt ?? storage.pass ?? {};
  const wasAsked = attempt ? !token : why === "code" && storage.code;
  const isRoutine = (why === "name" || why === "code") && !wasAsked;
  if (token && why) forgetSeat(token);
  if (why === "kicked") return forget(text);
  const wasSeated = Boolean(token && !attempt);
  store({ pass: undefined, code: why === "code" ? undefined : storage.code });
  attempt = undefined;
  seatNames = names ?? seatNames;
  ask(!isRoutine ? text : wasSeated ? UNKNOWN_SEAT : "");
});

on("welcome", ({ seat, token, status, seats = [] }) => {
  if (seat !== storage.seat) {
    replaceStorage({ table: storage.table, code: storage.code, newest: storage.newest, seat });
    clearTyping();
    clearNews();
  }
  store({ pass: seat === undefined ? { watch: true } : { token } });
  if (seat !== undefined && token) {
    storeSeat({ seat, token, name: status?.name ?? "", gm: status?.gm ?? false });
  }
  updateStoredSeats(seats);
  if (!isArriving) return;
  isArriving = false;
  if (attempt?.pass) store({ tab: "screen" });
  attempt = undefined;
  code.value = name.value = key.value = "";
  byId("door-key-row").hidden = true;
  const wasOutside = !byId("door").hidden;
  byId("door").hidden = true;
  byId("room").hidden = false;
  sendUnanswered();
  if (wasOutside) setLine(storage.line ?? "", storage.target);
  if (wasOutside && hasKeyboard.matches) byId("line").focus();
  if (storage.form && !isSheetOpen()) openForm(storage.form);
});

on("news", ({ seats }) => seats && updateStoredSeats(seats));

// The seat may be open in another tab, which would store its token again.
addEventListener("storage", ({ key }) => {
  const isKept = storedSeats().some(({ seat }) => seat === storage.seat);
  if (key === `garou:${storage.table}` && storage.pass?.token && !isKept) leaveAndForget();
});

on("lost", () => {
  if (byId("door").hidden) return;
  fill(
    byId("door-word"),
    "The table does not answer. Is this device on the host's Wi-Fi? Trying again.",
  );
  if (isBarred() && !location.hostname.endsWith(".local")) offerLocalName().catch(() => {});
});

/** Safari may refuse a socket to a bare address, and still allow one to the table's name. */
async function offerLocalName() {
  const answer = await fetch("/local-name");
  if (!answer.ok || !isBarred()) return;
  const link = make("a", "", "Try the table's other address");
  const invitation = storage.code ? `#${new URLSearchParams({ code: storage.code })}` : "";
  link.href = `http://${await answer.text()}:${location.port || 80}/${invitation}`;
  fill(byId("door-ways"), make("p", "", link));
}

byId("door-form").onsubmit = (event) => {
  event.preventDefault();
  askForSeat({ name: name.value, key: key.value.trim() || undefined });
};

// The socket to the hub. It notices a dead link and dials again. Nothing in seat/ draws anything.

const PING_MS = 3000;
const MISSED_PINGS = 3;
const WAKE_MS = 2500;
const LONGEST_RETRY_MS = 3000;

/**
 * What the hub sends, and what the page makes of it.
 * @typedef {{ [Update in Wire.Update as Update["type"]]: Update }} Updates
 * @typedef {Updates & { lost: object, retraction: { mayBeOwn: boolean } }} Events
 */

/** @type {Map<string, ((update: any) => void)[]>} */
const listeners = new Map();
/** @type {WebSocket | undefined} */
let socket;
let isWanted = false;
let failures = 0;
let missed = 0;
let timer = 0;

/**
 * Listeners run in the order that they were added.
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {(update: Events[Type]) => void} listener
 */
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

/**
 * @template {keyof Events} Type
 * @param {Type} type
 * @param {Events[Type]} update
 */
export function emit(type, update) {
  for (const listener of listeners.get(type) ?? []) listener(update);
}

/** @param {Wire.Request} request */
export function send(request) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(request));
}

export function disconnect() {
  isWanted = false;
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
  socket = undefined;
}

/** Connects afresh, and goes on trying until `disconnect`. */
export function connect(afterMs = 0) {
  disconnect();
  isWanted = true;
  timer = setTimeout(() => {
    missed = 0;
    socket = new WebSocket(`ws://${location.host}/`, "garou.v1.json");
    socket.onclose = lose;
    socket.onmessage = ({ data }) => {
      failures = missed = 0;
      clearTimeout(timer);
      const update = JSON.parse(data);
      const isKnown = update.type === "pong" || listeners.has(update.type);
      emit(isKnown ? update.type : "notice", update);
    };
  }, afterMs);
}

function lose() {
  connect(Math.min(LONGEST_RETRY_MS, 200 * 2 ** failures++));
  emit("lost", {});
}

/** A phone that has slept holds a socket that looks open and may not be. */
function wake() {
  if (!isWanted || document.hidden) return;
  if (!socket) return connect();
  send({ type: "ping" });
  clearTimeout(timer);
  timer = setTimeout(lose, WAKE_MS);
}

setInterval(() => {
  if (!socket) return;
  if (missed++ < MISSED_PINGS) send({ type: "ping" });
  else lose();
}, PING_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);

// The socket to the hub. It notices a dead link and dials again. Nothing in seat/ draws anything.

import { Socket } from "./socket.js";

const PING_MS = 3000;
/** A browser hears only whole messages. So after each silence the page waits twice as long. */
const [LEAST_PATIENCE, MOST_PATIENCE] = [3, 24];
const WAKE_MS = 2500;
const LONGEST_RETRY_MS = 3000;

/**
 * What the hub sends, and what the page makes of it.
 * @typedef {{ [Update in Wire.Update as Update["type"]]: Update }} Updates
 * @typedef {Updates & { lost: object, retraction: { mayBeOwn: boolean } }} Events
 */

/** @type {Map<string, ((update: any) => void)[]>} */
const listeners = new Map();
/** @type {Socket | undefined} */
let socket;
let isWanted = false;
let failures = 0;
let missed = 0;
let timer = 0;
/** How many pings may go unanswered. */
let patience = LEAST_PATIENCE;
let hasEverOpened = false;
/** @type {(update: Wire.Update) => Wire.Update | undefined} */
let completed = (update) => update;

/** @param {typeof completed} complete */
export function completeUpdatesWith(complete) {
  completed = complete;
}

/** The page came, but no socket has, after several tries. */
export function isBarred() {
  return !hasEverOpened && failures > 2;
}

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
  socket?.send(request);
}

export function disconnect() {
  isWanted = false;
  clearTimeout(timer);
  socket?.close();
  socket = undefined;
}

/** Connects afresh, and goes on trying until `disconnect`. */
export function connect(afterMs = 0) {
  disconnect();
  isWanted = true;
  timer = setTimeout(() => {
    missed = 0;
    socket = new Socket({ stirred, heard, lost: lose });
  }, afterMs);
}

function stirred() {
  missed = 0;
  hasEverOpened = true;
  clearTimeout(timer);
}

/** @param {Wire.Update} sent */
function heard(sent) {
  failures = 0;
  let update;
  try {
    update = completed(sent);
  } catch {
    // A patch did not fit what is held. A new link starts from the hub's own copy.
    return lose();
  }
  if (update?.type === "pong") patience = Math.max(LEAST_PATIENCE, patience - 1);
  else if (update) emit(listeners.has(update.type) ? update.type : "notice", update);
}

function giveUpWaiting() {
  patience = Math.min(MOST_PATIENCE, patience * 2);
  lose();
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
  timer = setTimeout(giveUpWaiting, (WAKE_MS * patience) / LEAST_PATIENCE);
}

setInterval(() => {
  if (!socket) return;
  if (missed++ < patience) send({ type: "ping" });
  else giveUpWaiting();
}, PING_MS);
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);

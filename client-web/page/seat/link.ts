// The socket to the hub. It notices a dead link and dials again.

import { batch } from "@preact/signals";
import { Socket } from "./socket";

const PING_MS = 3000;
/** A browser hears only whole messages. So after each silence the page waits twice as long. */
const LEAST_PATIENCE = 3;
const MOST_PATIENCE = 24;
const WAKE_MS = 2500;
const LONGEST_RETRY_MS = 3000;

type Updates = { [Update in Wire.Update as Update["type"]]: Update };
/** What the hub sends, and what the page makes of it. */
export type Events = Updates & { lost: object; retraction: { mayBeOwn: boolean } };

export class Link {
  /** Once a message has failed to unzip, this page asks for none that are compressed. */
  canUnzip = "DecompressionStream" in window;
  /** Makes a whole update of one that leans on what is held, or keeps it for later. */
  complete = (update: Wire.Update): Wire.Update | undefined => update;

  private readonly listeners = new Map<string, Set<(update: never) => void>>();
  private socket?: Socket;
  private isWanted = false;
  private hasEverOpened = false;
  private failures = 0;
  private missedPings = 0;
  /** How many pings may go unanswered. */
  private patience = LEAST_PATIENCE;
  private timer = 0;

  constructor() {
    setInterval(() => this.ping(), PING_MS);
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("online", () => this.wake());
  }

  /** The page came, but no socket has, after several tries. */
  get isBarred() {
    return !this.hasEverOpened && this.failures > 2;
  }

  /** Listeners run in the order that they were added. Returns what takes this one off. */
  on<Type extends keyof Events>(type: Type, listener: (update: Events[Type]) => void) {
    const listeners = this.listeners.get(type) ?? new Set();
    this.listeners.set(type, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  emit<Type extends keyof Events>(type: Type, update: Events[Type]) {
    batch(() => this.listeners.get(type)?.forEach((listener) => listener(update as never)));
  }

  send(request: Wire.Request) {
    this.socket?.send(request);
  }

  disconnect() {
    this.isWanted = false;
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = undefined;
  }

  /** Connects afresh, and goes on trying until `disconnect`. */
  connect(afterMs = 0) {
    this.disconnect();
    this.isWanted = true;
    this.timer = setTimeout(() => {
      this.missedPings = 0;
      this.socket = new Socket({
        stirred: () => this.stirred(),
        heard: (update) => this.heard(update),
        choked: () => (this.canUnzip = false),
        lost: () => this.lose(),
      });
    }, afterMs);
  }

  private stirred() {
    this.missedPings = 0;
    this.hasEverOpened = true;
    clearTimeout(this.timer);
  }

  private heard(sent: Wire.Update) {
    this.failures = 0;
    let update;
    try {
      update = this.complete(sent);
    } catch {
      // A patch did not fit what is held. A new link starts from the hub's own copy.
      return this.lose();
    }
    if (update?.type === "pong") this.patience = Math.max(LEAST_PATIENCE, this.patience - 1);
    else if (update) this.emit(this.listeners.has(update.type) ? update.type : "notice", update);
  }

  private ping() {
    if (!this.socket) return;
    if (this.missedPings++ < this.patience) this.send({ type: "ping" });
    else this.giveUpWaiting();
  }

  private giveUpWaiting() {
    this.patience = Math.min(MOST_PATIENCE, this.patience * 2);
    this.lose();
  }

  private lose() {
    this.connect(Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.failures++));
    this.emit("lost", {});
  }

  /** A phone that has slept holds a socket that looks open and may not be. */
  private wake() {
    if (!this.isWanted || document.hidden) return;
    if (!this.socket) return this.connect();
    this.send({ type: "ping" });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.giveUpWaiting(), (WAKE_MS * this.patience) / LEAST_PATIENCE);
  }
}

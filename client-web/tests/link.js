// One screen's link to the hub, which a test can cut, read and add to.

import { gunzipSync } from "node:zlib";

export function textOf(frame) {
  return typeof frame === "string" ? frame : String(gunzipSync(frame));
}

/** Holds back every frame, so that a test with a race loses it. */
export const LAG_MS = Number(process.env.GAROU_LAG_MS ?? 0);

export class Link {
  /** What the page sent. */
  sent = [];
  /** What the hub sent. */
  received = [];
  /** Turns each update from the hub into those that the page gets. */
  rewrite = (update) => [update];
  /** Each way. */
  lagMs = LAG_MS;
  #isCut = false;
  #ends = [];

  /** Call it before the screen visits the table. */
  static async of(screen) {
    const link = new Link();
    await screen.page.routeWebSocket(/./, (page) => link.#connect(page));
    link.screen = screen;
    return link;
  }

  #lagging(pass) {
    if (this.lagMs) setTimeout(pass, this.lagMs);
    else pass();
  }

  #connect(page) {
    if (this.#isCut) return page.close();
    const hub = page.connectToServer();
    this.#ends = [page, hub];
    page.onMessage((frame) => {
      this.sent.push(JSON.parse(frame));
      this.#lagging(() => hub.send(frame));
    });
    hub.onMessage((frame) => {
      const text = textOf(frame);
      this.received.push(JSON.parse(text));
      for (const update of this.rewrite(JSON.parse(text))) {
        const rewritten = JSON.stringify(update);
        this.#lagging(() => page.send(rewritten === text ? frame : rewritten));
      }
    });
    hub.onClose(() => this.#lagging(() => page.close()));
  }

  /** As if the hub had sent it. */
  deliver(update) {
    this.#lagging(() => this.#ends[0].send(JSON.stringify(update)));
  }

  /** Resolves with the next update of that type, which the page never gets. */
  withhold(type) {
    const { rewrite } = this;
    return new Promise((resolve) => {
      this.rewrite = (update) => {
        if (update.type !== type) return rewrite(update);
        this.rewrite = rewrite;
        resolve(update);
        return [];
      };
    });
  }

  /** Holds back all that the hub sends, until the function that it returns is called. */
  stall() {
    const [{ rewrite }, held] = [this, []];
    this.rewrite = (update) => {
      held.push(...rewrite(update));
      return [];
    };
    return () => {
      this.rewrite = rewrite;
      for (const update of held) this.deliver(update);
    };
  }

  async cut() {
    this.#isCut = true;
    await Promise.all(this.#ends.map((end) => end.close()));
    await this.screen.sees("out of reach", "#banners");
  }

  async mend() {
    this.#isCut = false;
    await this.screen.loses("out of reach", "#banners");
    await this.screen.settled();
  }

  /** The requests of one type. */
  all(type) {
    return this.sent.filter((request) => request.type === type);
  }
}

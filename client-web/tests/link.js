// One screen's link to the hub, which a test can cut, read and add to.

import { tap, textOf } from "./tap.js";

/** Holds back every frame, so that a test with a race loses it. */
export const LAG_MS = Number(process.env.GAROU_LAG_MS ?? 0);

export class Link {
  /** What the page sent. */
  sent = [];
  /** What the hub sent. */
  received = [];
  /** Turns each update from the hub into those that the page gets. */
  rewrite = (update) => [update];
  /** Changes the bytes of a message from the hub, which may be compressed. */
  spoil = (message) => message;
  /** Each way. */
  lagMs = LAG_MS;
  #isCut = false;
  #ends;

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

  #connect(route) {
    if (this.#isCut) return route.close();
    const fromPage = (message) => {
      this.sent.push(JSON.parse(message));
      this.#lagging(() => hub.send(message));
    };
    const fromHub = (message) => {
      const text = textOf(message);
      this.screen.frames.push(text);
      this.received.push(JSON.parse(text));
      for (const update of this.rewrite(JSON.parse(text))) {
        const rewritten = JSON.stringify(update);
        this.#lagging(() => page.send(rewritten === text ? this.spoil(message) : rewritten));
      }
    };
    const { page, hub } = tap(route, { fromPage, fromHub });
    this.#ends = { page, hub };
    hub.route.onClose(() => this.#lagging(() => route.close()));
  }

  /** As if the hub had sent it. */
  deliver(update) {
    this.#lagging(() => this.#ends.page.send(JSON.stringify(update)));
  }

  /** As somebody on the network could, with no key. */
  forge(frame) {
    this.#ends.page.route.send(frame);
  }

  /** Resolves with the next update of that type, which the page never gets. */
  withhold(type) {
    return this.next(type, () => []);
  }

  /** Resolves with the next update of that type. */
  next(type, pass = this.rewrite) {
    const { rewrite } = this;
    return new Promise((resolve) => {
      this.rewrite = (update) => {
        if (update.type !== type) return rewrite(update);
        this.rewrite = rewrite;
        resolve(update);
        return pass(update);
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
    await Promise.all(Object.values(this.#ends).map(({ route }) => route.close()));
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

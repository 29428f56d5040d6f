// Chromium, and one person's screen in it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { LAG_MS, Link } from "./link.js";

/** A second tap that is sooner and nearer than this is half of a double tap. */
const DOUBLE_TAP = { ms: 320, px: 30 };

export const LINE = "Say or do something";

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const TELEVISION = { viewport: { width: 1920, height: 1080 } };
export const DEVICES = { phone: PHONE, laptop: LAPTOP, television: TELEVISION };

/** Browsers trust loopback as they do https. Under these names it is as insecure as a LAN. */
export const HOST = "table.local";
export const MOVED_HOST = "moved.local";

/** It can reach the names above, and one address of a private network. */
export function launch(address = "192.168.56.1") {
  // The whole browser would draw a window's own controls for each screen, which costs more than the page.
  const found = process.env.PATH.split(delimiter).map((folder) =>
    join(folder, "chromium-headless-shell"),
  );
  const executablePath = found.find(existsSync);
  assert.ok(executablePath, "These tests need chromium-headless-shell on the PATH.");
  return chromium.launch({
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      // A document from disk has no address, so Chromium would keep it from the hub on loopback.
      ...(process.env.GAROU_PAGE ? ["--disable-features=LocalNetworkAccessChecks"] : []),
      `--host-resolver-rules=MAP ${HOST} 127.0.0.1, MAP ${MOVED_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE ${address}`,
    ],
  });
}

/** Serves a folder that `npm run bundle -- --out` made, under its own policy, in place of the hub's files. */
function serveFromDisk(context, folder) {
  const headers = { "content-security-policy": readFileSync(join(folder, "policy.txt"), "utf8") };
  return context.route(/^http:/, (route) => {
    const { pathname } = new URL(route.request().url());
    const path = join(folder, pathname === "/" ? "index.html" : pathname);
    return existsSync(path) ? route.fulfill({ path, headers }) : route.fallback();
  });
}

/** Holds back every repaint, as the link does every frame. */
function lagRepaints(context) {
  return context.addInitScript(`{
    const soon = requestAnimationFrame;
    requestAnimationFrame = (paint) => setTimeout(() => soon(paint), ${LAG_MS});
  }`);
}

export class Screen {
  /** Every message that the hub sent, decrypted. */
  frames = [];
  requests = [];
  /** Exceptions, and whatever the content security policy blocked. */
  faults = [];
  /** How many times a finger or a mouse has pressed something. */
  taps = 0;
  #lastTap = { at: 0, x: 0, y: 0 };

  /** Untapped, the page's own frames reach the hub, and it has no `link` or `frames`. */
  static async open(browser, device, { isTapped = true } = {}) {
    const screen = new Screen();
    screen.isTapped = isTapped;
    screen.device = device;
    screen.context = await browser.newContext(device);
    screen.context.setDefaultTimeout(Number(process.env.GAROU_PATIENCE_MS ?? 60_000));
    if (process.env.GAROU_PAGE) await serveFromDisk(screen.context, process.env.GAROU_PAGE);
    if (LAG_MS) await lagRepaints(screen.context);
    await screen.newTab();
    return screen;
  }

  async newTab() {
    await this.page?.close();
    this.page = await this.context.newPage();
    if (this.isTapped) this.link = await Link.of(this);
    this.page.on("pageerror", (error) => this.faults.push(error.stack));
    this.page.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) this.faults.push(message.text());
    });
    this.page.on("request", (request) => this.requests.push(request.url()));
    this.page.on("websocket", (socket) => this.requests.push(socket.url()));
  }

  visit(url, host = HOST) {
    return this.page.goto(url.replace("127.0.0.1", host));
  }

  async join(url, name) {
    await this.visit(url);
    await this.enter("Your name", name);
    await this.tap("Take a seat");
    await this.seated();
  }

  async joinWithKey(hub) {
    await this.visit(`http://${hub.address}/`);
    await this.tap("I am the host");
    await this.enter("Host's key", hub.key);
    await this.tap("Take a seat");
    await this.seated();
  }

  async watch(url) {
    await this.visit(url);
    await this.tap("Only watch");
    await this.seated();
  }

  seated() {
    return this.page.locator("#room, #watching").waitFor();
  }

  button(name, within = "body") {
    return this.page.locator(within).getByRole("button", { name, exact: true });
  }

  tap(name, within) {
    return this.touch(this.button(name, within));
  }

  async touch(locator) {
    const box = await locator.boundingBox();
    const spot = { x: box?.x + box?.width / 2, y: box?.y + box?.height / 2 };
    const isFar =
      Math.hypot(spot.x - this.#lastTap.x, spot.y - this.#lastTap.y) > 4 * DOUBLE_TAP.px;
    if (!isFar) await sleep(Math.max(0, this.#lastTap.at + DOUBLE_TAP.ms - performance.now()));
    await (this.device.hasTouch ? locator.tap() : locator.click());
    this.#lastTap = { ...spot, at: performance.now() };
    this.taps++;
  }

  /** The labels of the moves that are in sight. */
  moves() {
    return this.page.locator("#moves b").allInnerTexts();
  }

  /** Takes one of the seat's moves, from those in sight or else from "Something else". */
  async move(label) {
    await this.settled();
    const offer = (within) =>
      this.page
        .locator(`${within} .offer`, { has: this.page.getByText(label, { exact: true }) })
        .first();
    if (await offer("#moves").count()) return this.touch(offer("#moves"));
    await this.tap("Something else", "#entry");
    await this.touch(offer("#sheet"));
  }

  /** Presses an offer by its label, whatever its note. */
  choose(label, within = "#sheet") {
    const has = this.page.getByText(label, { exact: true });
    return this.touch(this.page.locator(within).locator("button", { has }).first());
  }

  openMenu() {
    return this.touch(this.page.locator("#menu"));
  }

  /** Turns to Town's list of cards. */
  async listCards() {
    await this.turnTo("Town");
    if (await this.button("All cards").count()) await this.tap("All cards");
  }

  async listLocks() {
    await this.turnTo("Night");
    await this.tap("Locks", "#view");
  }

  /** What the input line holds. */
  line() {
    return this.field(LINE).inputValue();
  }

  async openCard(name) {
    await this.listCards();
    await this.choose(name, ".listing");
    await this.settled();
  }

  /** Presses one of the open card's offers, which may be behind "Something else". */
  async onCard(label) {
    await this.settled();
    if (await this.button("Something else", "#sheet").count())
      await this.tap("Something else", "#sheet");
    await this.choose(label, ".card-offers");
  }

  field(label) {
    return this.page.getByLabel(label, { exact: true });
  }

  enter(label, text) {
    return this.field(label).fill(text);
  }

  /** Opens a form from the full list of moves, by searching for it. */
  async findMove(words, title) {
    await this.tap("Something else", "#entry");
    await this.enter("Find a move", words);
    await this.touch(
      this.page.locator(".verb", { has: this.page.getByText(title, { exact: true }) }),
    );
  }

  /** Writes in the open form's fields, and presses one of its buttons. */
  async fillIn(fields, press) {
    for (const [name, text] of Object.entries(fields)) {
      await this.page.locator("#sheet").getByRole("textbox", { name, exact: true }).fill(text);
    }
    await this.tap(press, "#sheet");
  }

  async type(line) {
    await this.enter(LINE, line);
    await this.page.keyboard.press("Enter");
  }

  /** Waits until every act is answered, and all that the hub has sent is drawn. */
  settled() {
    return this.page.evaluate(async () => {
      const { acts, hints, panels, table } = window.garou.seat;
      // The hub answers in order. What is drawn after one answer may ask for a panel or a hint.
      for (let quiet = 0; quiet < 2; quiet++) {
        await hints.ask({ line: "" });
        await new Promise(requestAnimationFrame);
        if (table.isLive.value && (acts.unanswered.length || !panels.isSettled)) quiet = -1;
      }
    });
  }

  /** Turns to a tab, and waits for what is on it. */
  async turnTo(tab) {
    const button = this.button(new RegExp(`^${tab}`), "#tabs");
    if (!(await button.getAttribute("aria-current"))) await this.touch(button);
    await this.settled();
  }

  showing(text, within) {
    assert.ok(within, "Name the region: the same words may be in the log, or in what was before.");
    return this.page.locator(within).getByText(text).filter({ visible: true }).first();
  }

  sees(text, within) {
    return this.showing(text, within).waitFor();
  }

  loses(text, within) {
    return this.showing(text, within).waitFor({ state: "detached" });
  }

  /** Everything in the document, hidden or not, with what its fields hold. */
  inDocument(page = this.page) {
    return page.evaluate(() => {
      const values = [...document.querySelectorAll("input")].map(({ value }) => value);
      return [document.body.outerHTML, ...values].join("\n");
    });
  }

  token() {
    return this.page.evaluate("JSON.parse(sessionStorage.garou).pass.token");
  }

  inStorage(page = this.page) {
    return page.evaluate("JSON.stringify([localStorage, sessionStorage])");
  }

  /** What axe-core holds against the page as it stands, at any level of impact. */
  async barriers(options = {}) {
    if (await this.page.evaluate("!window.axe")) await this.page.evaluate(axe.source);
    const { violations, passes } = await this.page.evaluate(async (options) => {
      const found = await window.axe.run({
        preload: false,
        resultTypes: ["violations"],
        ...options,
      });
      return { violations: found.violations, passes: found.passes.map(({ id }) => id) };
    }, options);
    assert.ok(passes.length > 0, "axe-core checked nothing.");
    return violations.map(
      ({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html.slice(0, 200)}`,
    );
  }
}

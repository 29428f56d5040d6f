// One person's screen in WebKit or Firefox, by WebDriver, which is all that Debian's builds speak.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { Builder, By, Key } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const PATIENCE_MS = Number(process.env.GAROU_PATIENCE_MS ?? 60_000);
/** The page ignores a second press in one spot, and refuses a move that has only just been drawn. */
const BETWEEN_TAPS_MS = 350;

export const ENGINES = {
  WebKit: { driver: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
  Firefox: {
    driver: "geckodriver",
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr", args: ["-headless"] },
    },
  },
};

/** Runs in the page: the first thing in sight whose words match. */
function lookUp(selector, source) {
  const wordsOf = (one) =>
    ((one.matches("button, input") && one.ariaLabel) || (one.labels?.[0] ?? one).innerText).trim();
  const matches = (one) => new RegExp(source, "i").test(wordsOf(one).replace(/\s+/g, " "));
  return [...document.querySelectorAll(selector)].find(
    (one) => one.checkVisibility() && matches(one),
  );
}

export class DrivenScreen {
  static async open(test, { driver, capabilities }, size) {
    const [screen, port] = [new DrivenScreen(), await findFreePort("127.0.0.1")];
    const program = spawn(driver, [`--port=${port}`], { stdio: "ignore" });
    await once(program, "spawn");
    test.after(async () => {
      await screen.browser?.quit().catch(() => {});
      program.kill();
    });
    const server = `http://127.0.0.1:${port}`;
    await waitForServer(server, PATIENCE_MS);
    screen.browser = await new Builder().usingServer(server).withCapabilities(capabilities).build();
    await screen.browser.manage().window().setRect(size);
    return screen;
  }

  /** From here on, any exception or blocked resource is kept for `faults`. */
  async visit(url) {
    await (url ? this.browser.get(url) : this.browser.navigate().refresh());
    await this.run(`window.faults = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, (event) => faults.push(event.message ?? type));`);
  }

  /** Into the folder that GAROU_PICTURES names, if any. */
  async picture(name) {
    const folder = process.env.GAROU_PICTURES;
    if (!folder) return;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/${name}.png`, await this.browser.takeScreenshot(), "base64");
  }

  run(script, ...given) {
    return this.browser.executeScript(script, ...given);
  }

  /** The page may draw a thing again between its being found and being used. */
  async #until(complaint, attempt) {
    let cause = "";
    const once = () => attempt().catch((error) => void (cause = error.message));
    await this.browser.wait(once, PATIENCE_MS, undefined, 50).catch(async () => {
      await this.picture(`failure-${Date.now()}`);
      const shown = await this.browser.findElement(By.css("body")).getText();
      throw new Error(`${complaint} ${cause}\n${shown}`);
    });
  }

  #use(selector, words, use) {
    return this.#until(`No ${words} in ${selector}.`, async () => {
      const found = await this.run(lookUp, selector, words.source);
      return found && use(found).then(() => true);
    });
  }

  async tap(words, within = "body") {
    await this.#use(`${within} button:not([aria-disabled=true])`, words, (button) =>
      button.click(),
    );
    await this.browser.sleep(BETWEEN_TAPS_MS);
  }

  enter(label, text, within = "body") {
    return this.#use(`${within} :is(input, textarea)`, label, (field) =>
      field.sendKeys(text.replace("\n", Key.ENTER)),
    );
  }

  sees(words, within) {
    return this.#use(within, words, async () => {});
  }

  loses(words, within) {
    return this.#until(
      `Still ${words}.`,
      async () => !(await this.run(lookUp, within, words.source)),
    );
  }
}

// A real hub on loopback, with terminal seats played through `garou join --plain`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const GAROU =
  process.env.GAROU ?? fileURLToPath(new URL("../../target/debug/garou", import.meta.url));

/** The system hands out ports from 32768 up, so one of these is still free after a restart. */
const PORTS = [20_000, 32_000];

async function freePort() {
  const probe = createServer().listen(randomInt(...PORTS), "127.0.0.1");
  try {
    await once(probe, "listening");
  } catch (error) {
    if (error.code === "EADDRINUSE") return freePort();
    throw error;
  }
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

export class Hub {
  static serve(...flags) {
    return Hub.serveAt("127.0.0.1", ...flags);
  }

  static async serveAt(host, ...flags) {
    const hub = new Hub();
    hub.home = mkdtempSync(join(tmpdir(), "garou-web-"));
    hub.env = { ...process.env, GAROU_HOME: hub.home, GAROU_NO_MDNS: "1" };
    hub.flags = ["--title", "Full moon at Valcreux", "--seed", "3", ...flags];
    hub.address = `${host}:${await freePort()}`;
    await hub.start();
    return hub;
  }

  /** At the address that it had before. */
  async start(file = "table.garou") {
    const serve = ["serve", join(this.home, file), "--listen", this.address, "--no-mdns", "--json"];
    this.process = spawn(GAROU, [...serve, ...this.flags], { env: this.env });
    this.exited = once(this.process, "exit");
    for await (const line of createInterface(this.process.stdout)) {
      return Object.assign(this, JSON.parse(line));
    }
    assert.fail(`The hub did not start: ${this.process.stderr.read()}`);
  }

  async kill(signal = "SIGKILL") {
    this.process.kill(signal);
    await this.exited;
  }

  /** As Ctrl-C does, which leaves the table whole in its one file. */
  stop() {
    return this.kill("SIGINT");
  }

  async end() {
    await this.kill();
    rmSync(this.home, { recursive: true, maxRetries: 5 });
  }

  /** Returns what the terminal printed. The seat called GM has the key. */
  types(name, ...lines) {
    const pass = name === "GM" ? ["--key", this.key] : ["--code", this.code];
    const options = { env: this.env, input: lines.join("\n"), encoding: "utf8", timeout: 120_000 };
    const run = spawnSync(
      GAROU,
      ["join", this.address, "--plain", "--name", name, ...pass],
      options,
    );
    assert.equal(run.status, 0, run.stderr);
    return run.stdout;
  }

  /** The link that `garou host` opens in a browser. It is sent to a client, and never printed. */
  async hostsLink(screen) {
    await screen.joinWithKey(this);
    await screen.type("invite browser");
    await screen.settled();
    const { effect } = screen.link.received.findLast(({ effect }) => effect?.do === "open");
    await screen.page.goto("about:blank");
    return effect.url;
  }

  /** The URL that the host is shown. */
  invitation() {
    return this.types("GM", "invite").match(/http:\S+/)[0];
  }
}

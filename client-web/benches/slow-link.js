// `npm run bench -- FILE...`: the real terminal and the real page at each table, over a poor link.
// `cargo bench --bench speed -- campaign` makes the tables, and docs/speed.md has the method.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, PHONE } from "../tests/browser.js";
import { GAROU, Hub } from "../tests/hub.js";
import { ownNetwork } from "../tests/network.js";
import { Terminal } from "../tests/terminal.js";
import { Throttle } from "./throttle.js";

const HOST = ownNetwork();
const TRIES = 9;
let marks = 0;

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function median(work) {
  const times = [];
  while (times.length < TRIES) times.push(await timed(work));
  return times.sort((one, other) => one - other)[TRIES >> 1];
}

/** Up one poor link and down another, with nothing between them. */
async function bareRelay() {
  const relay = createServer({ noDelay: true }, (socket) => socket.pipe(socket));
  await once(relay.listen(0, HOST).unref(), "listening");
  const { address } = await Throttle.to(`${HOST}:${relay.address().port}`);
  const socket = connect({ host: HOST, port: address.split(":")[1], noDelay: true }).unref();
  return median(() => (socket.write("x".repeat(84)), once(socket, "data")));
}

async function inTerminal(hub, link, use) {
  const began = performance.now();
  return Terminal.run(hub, `$GAROU join ${link.address} --name Anne`, async (terminal) => {
    await terminal.sees("Town");
    const playingMs = performance.now() - began;
    const turn = () => terminal.press("\x1b[C");
    await use({
      playingMs,
      tabs: 3,
      turn,
      type: (line) => terminal.press(`${line}\r`),
      sees: (text) => terminal.sees(text),
    });
  });
}

/** The seat is taken first, so that nobody's typing is timed. */
async function inPage(hub, link, use) {
  const browser = await launch();
  const page = await (await browser.newContext(PHONE)).newPage();
  await page.goto(`http://${link.address}/`);
  await page.getByLabel("Your name").fill("Bruno");
  await page.getByText("Take a seat").tap();
  await link.bytesFor(() => page.locator("#room").waitFor());
  await page.goto("about:blank");
  link.bytes = 0;
  // On any tab, the page tells a screen reader.
  const sees = (text) =>
    page.waitForFunction(
      (one) => document.querySelector(".announcements").textContent.includes(one),
      text,
    );
  const playingMs = await timed(async () => {
    await page.goto(`http://${link.address}/`, { waitUntil: "commit" });
    await page.waitForFunction(() => document.querySelector("#moves button"));
  });
  const tabs = page.locator("#tabs button");
  const count = await tabs.count();
  let shown = 0;
  const type = (line) => page.fill("#line", line).then(() => page.press("#line", "Enter"));
  await use({ playingMs, type, tabs: count, turn: () => tabs.nth(++shown % count).tap(), sees });
  await browser.close();
}

async function measure(hub, link, actor, { playingMs, tabs, turn, type, sees }) {
  const row = { "bytes before playing": link.bytes, "ms from starting to playing": playingMs };
  await link.bytesFor(() => sleep(1000));
  row["bytes in all, with the art"] = link.bytes;
  const heard = (line) => (actor.stdin.write(`${line} mark${++marks}.\n`), sees(`mark${marks}.`));
  row["ms from an act to this screen"] = await median(() => heard("fact Person 7: is seen with"));
  row["ms through a bare relay"] = await bareRelay();

  link.isSlow = false;
  row["most bytes for an act, on any tab"] = 0;
  for (let tab = 0; tab < tabs; tab++) {
    for (const line of [
      "fact Person 3: keeps a key under the third step",
      "roll 2d6",
      "ask Is it locked?",
    ]) {
      const bytes = await link.bytesFor(() => (actor.stdin.write(`${line}\n`), sleep(300)));
      row["most bytes for an act, on any tab"] = Math.max(
        row["most bytes for an act, on any tab"],
        bytes,
      );
    }
    await link.bytesFor(turn);
  }
  link.isSlow = true;

  const comingBack = (drop) =>
    link.bytesFor(async () => {
      const before = link.bytes;
      await drop();
      while (link.bytes < before + 1000) await sleep(50);
      await sleep(1500);
    });
  row["bytes to come back after a drop"] = await comingBack(() => link.cut());
  row["bytes to come back after a restart"] = await comingBack(() =>
    hub.kill().then(() => hub.start()),
  );
  await type("export html");
  await sleep(3000);
  const before = link.bytes;
  row["ms from an act to this screen, during its export"] = await median(() =>
    heard("say still here"),
  );
  assert.ok(link.bytes - before > 20_000, "No export was under way.");
  return row;
}

for (const file of process.argv.slice(2)) {
  const rows = {};
  for (const [name, client] of Object.entries({ terminal: inTerminal, page: inPage })) {
    const hub = await Hub.serveAt(HOST, "--open");
    await hub.stop();
    copyFileSync(file, join(hub.home, "table.garou"));
    hub.flags = ["--open"];
    await hub.start();
    const [link, actorsLink] = [await Throttle.to(hub.address), await Throttle.to(hub.address)];
    const actor = spawn(GAROU, ["join", actorsLink.address, "--plain", "--name", "Carla"], {
      env: hub.env,
    });
    actor.stdout.resume();
    await actorsLink.bytesFor(() => sleep(1500));
    await client(hub, link, async (screen) => {
      for (const [what, figure] of Object.entries(await measure(hub, link, actor, screen))) {
        rows[what] = { ...rows[what], [name]: Math.round(figure) };
      }
    });
    actor.kill();
    await hub.end();
  }
  console.log(file);
  console.table(rows);
}
process.exit();

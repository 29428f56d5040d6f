// `node benches/stage.js`: how smoothly the television moves, what it costs while it is still, and
// what the art costs a phone on a poor link.

import { setTimeout as sleep } from "node:timers/promises";
import { launch, PHONE, Screen } from "../tests/browser.js";
import { Hub } from "../tests/hub.js";
import { drawn, EIGHT_PCS, makingPcs, openTelevision } from "../tests/television-screen.js";
import { Throttle } from "./throttle.js";

const SLOWDOWN = 4;
const WALKS = ["sheepfold", "mill", "manor", "magpies"];
/** The shortest of those walks lasts longer than this. */
const TIMED_MS = 1000;
const STILL_MS = 10_000;

/** Frames a second, from when people start to walk. */
function timeFrames(timedMs) {
  const frame = () => new Promise(requestAnimationFrame);
  const isWalking = () => document.querySelector(".pic-of-pc").getAnimations().length > 0;
  window.timing = (async () => {
    while (!isWalking()) await frame();
    const began = await frame();
    let frames = 0;
    let now = began;
    for (; now - began < timedMs; frames++) now = await frame();
    return (1000 * frames) / (now - began);
  })();
}

async function walking(hub, { page, context }) {
  const tools = await context.newCDPSession(page);
  await tools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const rates = [];
  for (const place of WALKS) {
    await page.evaluate(timeFrames, TIMED_MS);
    hub.types("GM", `go ${place} as=Anne with=${EIGHT_PCS.slice(1).join(", ")}`);
    rates.push(await page.evaluate("timing"));
    await page.waitForFunction(() => !document.getAnimations().length);
  }
  await tools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
  return rates.reduce((sum, rate) => sum + rate) / rates.length;
}

/** Of all the browser's processes together. */
async function percentOfACore(browser) {
  const tools = await browser.newBrowserCDPSession();
  const seconds = async () => {
    const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  await sleep(STILL_MS / 2);
  const before = await seconds();
  await sleep(STILL_MS);
  return (100_000 * ((await seconds()) - before)) / STILL_MS;
}

/** The seat is taken first, so that nobody's typing is timed. */
async function onAPoorLink(browser, hub) {
  const link = await Throttle.to(hub.address);
  const phone = await Screen.open(browser, PHONE, { isTapped: false });
  const hasArt = () => phone.page.waitForFunction(() => document.fonts.size > 0);
  link.isSlow = false;
  await phone.join(`http://${link.address}/#code=${hub.code}`, "Ines");
  await link.bytesFor(hasArt);
  await phone.page.goto("about:blank");

  link.isSlow = true;
  const began = performance.now();
  const times = {};
  const bytes = await link.bytesFor(async () => {
    await phone.visit(`http://${link.address}/`);
    await phone.page.waitForFunction(() => document.querySelector("#moves button"));
    times["phone: ms to playing, at 40 KB/s"] = performance.now() - began;
    await hasArt();
    times["phone: ms to all its art"] = performance.now() - began;
  });
  return { ...times, "phone: KB with all its art": bytes / 1000 };
}

const hub = await Hub.serve("--pack", "saint-aubrac");
const browser = await launch();
try {
  hub.types("GM", ...makingPcs(EIGHT_PCS, "square"));
  const television = await openTelevision(browser);
  await television.watch(`http://${hub.address}/#code=${hub.code}`);
  await drawn(television);
  // A map that has only just opened shows no walks.
  await sleep(1000);
  const figures = {
    "television: frames a second, eight walking, slowed 4 times": await walking(hub, television),
    "television: % of a core, while still": await percentOfACore(browser),
  };
  await television.context.close();
  Object.assign(figures, await onAPoorLink(browser, hub));
  for (const [what, figure] of Object.entries(figures))
    console.log(`${what}: ${figure.toFixed(1)}`);
} finally {
  await browser.close();
  await hub.end();
}
process.exit();

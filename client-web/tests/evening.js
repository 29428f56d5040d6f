// What every test starts from: one Chromium for the file, and a hub and screens for the test.

import assert from "node:assert/strict";
import { after, before } from "node:test";
import { LAPTOP, PHONE, Screen, TELEVISION, launch } from "./browser.js";
import { Hub } from "./hub.js";
import { FIRST_NIGHT, PCS } from "./town.js";

export const ANNE = "pc Anne Duval: midwife, daughter Lise, keeps bees";

export let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Any exception on a page, and anything that its policy blocks, fails the test. */
export async function evening(test, ...flags) {
  const hub = await Hub.serve(...flags);
  const screens = [];
  test.after(async () => {
    await Promise.all(screens.map(({ context }) => context.close()));
    await hub.end();
    assert.deepEqual(
      screens.flatMap(({ faults }) => faults),
      [],
    );
  });
  const open = async (device = PHONE) => {
    screens.push(await Screen.open(browser, device));
    return screens.at(-1);
  };
  const seatAnne = async (device) => {
    const anne = await open(device);
    await anne.join(hub.invitation(), "Anne");
    await anne.type(ANNE);
    await anne.sees("keeps bees", "#log");
    await anne.settled();
    return anne;
  };
  const seatGm = async (device = LAPTOP) => {
    const gm = await open(device);
    await gm.joinWithKey(hub);
    await gm.settled();
    return gm;
  };
  return { hub, open, seatAnne, seatGm };
}

/** An evening in the small town, at the dawn of its first night, with Anne on a phone. */
export async function firstDawn(test) {
  const { hub, open, seatGm } = await evening(test);
  const anne = await open();
  await anne.join(hub.invitation(), "Anne");
  await anne.type(PCS.Anne);
  await anne.settled();
  hub.types("Bruno", PCS.Bruno);
  hub.types("GM", ...FIRST_NIGHT);
  await anne.settled();
  const watch = async (device = TELEVISION) => {
    const watcher = await open(device);
    await watcher.watch(hub.invitation());
    await watcher.settled();
    return watcher;
  };
  return { hub, anne, seatGm, watch };
}

export function timesLogged(hub, text) {
  return hub.types("GM", "log all").split(text).length - 1;
}

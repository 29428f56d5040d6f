// Any town, with eight PCs in one place, can be read from across a room.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after, before } from "node:test";
import { launch } from "./browser.js";
import { Hub } from "./hub.js";
import {
  drawn,
  EIGHT_PCS,
  flaws,
  makingPcs,
  newTown,
  openTelevision,
  PLACES,
} from "./television-screen.js";

const TOWNS = Number(process.env.GAROU_TOWNS ?? 100);
const SIZES = ["small", "usual", "large"];
const READY_MADE = { "saint-aubrac": "The Sheepfold", "cold-harbour": "The Quay" };

let browser;
let television;
before(async () => {
  browser = await launch();
  television = await openTelevision(browser, { reducedMotion: "reduce" });
});
after(() => browser.close());

async function watched(flags, lines, use) {
  const hub = await Hub.serve(...flags);
  try {
    hub.types("GM", ...lines);
    await television.watch(`http://${hub.address}/#code=${hub.code}`);
    return await use(hub);
  } finally {
    await television.page.goto("about:blank");
    await hub.end();
  }
}

/** Wherever the PCs are, the place is named and all eight are in sight. */
async function flawsAround(place) {
  const { page } = television;
  const name = new RegExp(`^${place}: .*${EIGHT_PCS.at(-1)}`);
  const site = page.getByRole("button", { name }).or(page.getByRole("img", { name }));
  await site.waitFor();
  await drawn(television);
  const inSight = await page.evaluate(() => {
    const stage = document.querySelector(".tv-stage").getBoundingClientRect();
    return [...document.querySelectorAll(".pic-of-pc")].filter((token) => {
      const { left, right, top, bottom } = token.getBoundingClientRect();
      return (
        left >= stage.left && right <= stage.right && top >= stage.top && bottom <= stage.bottom
      );
    }).length;
  });
  const found = await flaws(television);
  if (inSight !== EIGHT_PCS.length) found.push(`${inSight} PCs are in sight`);
  if (!(await site.locator(".pic-name").count())) found.push(`${place} is not named`);
  return [...found, ...television.faults.splice(0)];
}

function flawsOfPack(pack, place) {
  return watched(["--pack", pack], makingPcs(EIGHT_PCS, place), () => flawsAround(place));
}

function placesOf(file) {
  const headings = readFileSync(file, "utf8").matchAll(/^\[\[place\]\][^]*?^name = "(.*)"/gm);
  return [...headings].map(([, name]) => name);
}

test(`${TOWNS} generated towns and the two ready-made ones`, async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "garou-towns-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const found = [];
  for (const [pack, place] of Object.entries(READY_MADE)) {
    found.push(...(await flawsOfPack(pack, place)).map((flaw) => `${pack}: ${flaw}`));
  }
  for (let seed = 0; seed < TOWNS; seed++) {
    const file = newTown(folder, seed, SIZES[seed % SIZES.length]);
    const places = placesOf(file);
    const place = places[seed % places.length];
    found.push(...(await flawsOfPack(file, place)).map((flaw) => `seed ${seed}: ${flaw}`));
  }
  assert.deepEqual(found, []);
});

test("an improvised town, as it grows from 2 places to 40", async () => {
  const found = [];
  await watched([], [`place ${PLACES[0]}`, ...makingPcs(EIGHT_PCS, PLACES[0])], async (hub) => {
    for (let count = 2; count <= PLACES.length; count++) {
      const place = PLACES[count - 1];
      const older = PLACES[count >> 2];
      const ties = [`map ${place}: south of ${older}`, `road ${place}: ${older} minutes=1`];
      const tie = ties[count % 5] ?? [];
      const walk = `go ${place} as=Anne with=${EIGHT_PCS.slice(1).join(", ")}`;
      hub.types("GM", ...[`place ${place}`, tie, walk].flat());
      found.push(...(await flawsAround(place)).map((flaw) => `${count} places: ${flaw}`));
    }
    const named = await television.page.locator(".pic-name").count();
    assert.ok(named > 3 && named < PLACES.length, `${named} of 40 are named`);
  });
  assert.deepEqual(found, []);
});

// Nobody stands at a television, so it must follow the evening by itself.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { evening } from "./evening.js";
import {
  drawn,
  EIGHT_PCS,
  flaws,
  makingPcs,
  newTown,
  SMALL_TELEVISION,
} from "./television-screen.js";

const TOWN = [
  ...["rule own-dice on", "place The Inn", "place The Farm", "place The Mill"],
  ...["map farm: east of inn", "map mill: south of farm", "npc Lise", "npc Father Hugo"],
  ...["wolf Scar", "identity Scar: hugo", "move Lise: farm"],
  ...makingPcs(["Anne"], "inn"),
];
const ATTACK = ["go farm as=Anne", "time 21:00", "attack Scar: Lise"];
const ROLL = "face Scar at The Farm d6 rolled=5 as=Anne";

async function watching(t, { device, flags = [], lines = TOWN, prepare } = {}) {
  const { hub, open } = await evening(t, ...flags);
  if (lines.length > 0) hub.types("GM", ...lines);
  const television = await open({ ...SMALL_TELEVISION, ...device });
  if (prepare) await television.context.addInitScript(prepare);
  await television.watch(`http://${hub.address}/#code=${hub.code}`);
  await drawn(television);
  return { hub, television, page: television.page };
}

/** Notes every movement that is begun, by the class of what moves. */
function noteMovements() {
  window.moved = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, ...rest) {
    window.moved.push(`${this.classList[0]} by ${frames.length > 5 ? "road" : "a step"}`);
    return animate.call(this, frames, ...rest);
  };
  for (const type of ["animationstart", "transitionrun"]) {
    addEventListener(type, ({ target }) => window.moved.push(target.classList[0]));
  }
}

test("it follows a night: the walk, the danger, the die, and who is awaited", async (t) => {
  const { hub, television, page } = await watching(t, { prepare: noteMovements });
  await television.sees("Waiting for the GM", ".tv-telling");
  // A map that has only just opened shows no walks.
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 1000;
  });
  hub.types("GM", ...ATTACK);
  await television.sees("Waiting for Anne", ".tv-telling");
  await page.getByRole("img", { name: "The Farm: danger: Anne, Scar, Lise" }).waitFor();
  await page.getByRole("heading", { name: "Danger at The Farm" }).waitFor();
  hub.types("GM", ROLL);
  await television.sees("5", ".tv-die");
  await page.waitForFunction(() => !document.getAnimations().length);
  const moved = await page.evaluate("moved");
  for (const one of ["pic-token by road", "tv-orbit", "tv-die"])
    assert.ok(moved.includes(one), one);
  assert.ok((await page.locator(".tv-die").boundingBox()).height > 720 / 8);
  assert.deepEqual(await flaws(television), []);
  hub.types("GM", "undo");
  await television.loses("5", ".tv-die");
});

test("the reset and an unmasking take the stage, and give it back as play goes on", async (t) => {
  // With the clock stopped, neither can end by itself.
  const prepare = () => {
    const soon = setTimeout;
    window.stopTheClock = () => {
      const now = performance.now();
      performance.now = () => now;
      window.setTimeout = (run, ms, ...rest) => (ms > 3000 ? 0 : soon(run, ms, ...rest));
    };
  };
  const { hub, television, page } = await watching(t, { prepare });
  await page.evaluate("stopTheClock()");
  hub.types("GM", ...ATTACK, ROLL, "time dawn", "loop");
  await television.sees("The night winds back", ".tv-sky");
  await page.getByRole("img", { name: /^The Farm: Anne/ }).waitFor();
  hub.types("GM", "say Good evening");
  await television.sees("Night 2", ".tv-sky");
  await page.getByRole("img", { name: "The Inn: Anne" }).waitFor();

  assert.doesNotMatch(await television.inDocument(), /Hugo/);
  hub.types("GM", "unmask Scar");
  await television.sees("Scar is Father Hugo", ".tv-unmasked");
  hub.types("GM", "say He runs");
  await television.loses("Unmasked", ".tv-stage");
});

test("with no GM, the sunrise shows who the werewolves were", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "garou-town-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const flags = ["--no-gm", "--pack", newTown(folder, 4, "usual")];
  const { hub, television, page } = await watching(t, { flags, lines: [] });
  hub.types("Anne", "pc Anne: midwife, a bad knee, bees", "sunrise");
  await television.sees("By daylight", ".tv-stage");
  await television.sees("Now it can be told", ".tv-telling");
  await page.waitForFunction(() => !document.getAnimations().length);
  assert.equal(await page.locator(".tv-pair").count(), 3);
  assert.deepEqual(await flaws(television), []);
  assert.deepEqual(await television.barriers(), []);
});

test("a plan is drawn on the map, and a long text turns its own pages", async (t) => {
  const { hub, television, page } = await watching(t);
  hub.types("GM", "route Anne: go mill");
  await television.sees("to The Mill", ".tv-telling");
  await page.locator(".pic-trail").waitFor({ state: "attached" });
  hub.types("GM", `say ${"The snow goes on falling. ".repeat(35)}`);
  await television.sees(/^1 of \d/, ".tv-telling");
  assert.deepEqual(await flaws(television), []);
  await television.sees(/^2 of \d/, ".tv-telling");
  assert.ok(await page.locator(".tv-pages").evaluate(({ scrollLeft }) => scrollLeft > 300));
});

test("a table with no town has its cast", async (t) => {
  const lines = ["npc Captain Reyes", "thread Who sent the signal?", "ask Is the door locked?"];
  const { television } = await watching(t, { flags: ["--pack", "crge"], lines });
  await television.sees("Captain Reyes", ".tv-stage");
  await television.sees(/Yes|No/, ".tv-roll");
  assert.deepEqual(await flaws(television), []);
});

for (const colorScheme of ["light", "dark"]) {
  test(`nothing moves for those who ask, and it has no barriers, in a ${colorScheme} theme`, async (t) => {
    const device = { colorScheme, reducedMotion: "reduce" };
    const lines = [...TOWN, ...makingPcs(EIGHT_PCS.slice(1), "mill")];
    const { hub, television, page } = await watching(t, { device, lines, prepare: noteMovements });
    hub.types("GM", ...ATTACK, ROLL);
    await television.sees("5", ".tv-die");
    assert.deepEqual(await television.barriers(), []);
    const heard = await page.locator(".tv [aria-live]").ariaSnapshot();
    assert.match(heard, /Danger at The Farm[^]*Scar[^]*Lise/);
    hub.types("GM", "time dawn", "loop", "unmask Scar");
    await television.sees("Unmasked", ".tv-stage");
    assert.deepEqual(await page.evaluate("moved"), []);
  });

  test(`names and PCs' colours stand out from the map, in a ${colorScheme} theme`, async (t) => {
    const device = { colorScheme, viewport: { width: 360, height: 640 } };
    const { hub, open } = await evening(t);
    const phone = await open(device);
    await phone.watch(`http://${hub.address}/#code=${hub.code}`);
    await phone.page.waitForFunction(() => document.fonts.size > 0);
    const colours = await phone.page.evaluate(() => {
      const style = getComputedStyle(document.documentElement);
      const read = (names) => names.map((name) => style.getPropertyValue(name));
      const pcs = Array.from({ length: 8 }, (_, colour) => `--pc-${colour}`);
      const inks = read([...pcs, "--pic-name", "--pic-secret", "--pic-building", "--pic-beast"]);
      return { inks, grounds: read(["--pic-ground", "--pic-edge", "--pic-outline"]) };
    });
    for (const ink of colours.inks) {
      for (const ground of colours.grounds) {
        assert.ok(contrast(ink, ground) >= 4.5, `${ink} on ${ground}: ${contrast(ink, ground)}`);
      }
    }
  });
}

/** As WCAG reckons it, of two colours such as `#f6b94f`. */
function contrast(...colours) {
  const lights = colours.map((colour) => {
    const parts = colour.match(/\w\w/g).map((part) => parseInt(part, 16) / 255);
    const [red, green, blue] = parts.map((part) =>
      part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(...lights) / Math.min(...lights);
}

test("it is silent until a tap, and again after another", async (t) => {
  const prepare = () => {
    window.sounded = [];
    const { start } = AudioScheduledSourceNode.prototype;
    for (const { prototype } of [OscillatorNode, AudioBufferSourceNode]) {
      prototype.start = function (when) {
        window.sounded.push(this);
        start.call(this, when);
      };
    }
  };
  const { hub, television, page } = await watching(t, { prepare });
  hub.types("GM", ...ATTACK);
  await television.sees("Waiting for Anne", ".tv-telling");
  assert.equal(await page.evaluate("sounded.length"), 0);

  await television.tap("Play sound");
  await television.button("Silence").waitFor();
  hub.types("GM", ROLL);
  await page.waitForFunction(() => window.sounded.some((source) => source.buffer));
  await television.tap("Silence");
  await page.waitForFunction(() => window.sounded[0].context.state === "closed");
});

test("on plain http it shows a live picture, which keeps a screen awake", async (t) => {
  const { page } = await watching(t);
  assert.equal(await page.evaluate("isSecureContext"), false);
  await page.waitForFunction(() => {
    const { paused, videoWidth, srcObject } = document.querySelector("video");
    return !paused && videoWidth > 0 && srcObject.active;
  });
});

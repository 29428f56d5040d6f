// The QR code as a terminal shows it: the real binary on a pty, an emulator's cells painted into a
// picture, and zbar to read that.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import xterm from "@xterm/headless";
import { evening } from "./evening.js";
import { GAROU } from "./hub.js";

const [COLUMNS, ROWS] = [80, 24];
/** A common cell, which is not quite twice as tall as it is wide. */
const [CELL_WIDTH, CELL_HEIGHT] = [9, 20];
const THEMES = { light: { ink: 30, paper: 250 }, dark: { ink: 220, paper: 20 } };
const INKED_HALVES = { " ": [], "": [], "▀": [0], "▄": [1], "█": [0, 1] };

/** Only the fixed part of the palette is the same under every theme. */
function grey(index) {
  return { 16: 0, 231: 255 }[index] ?? 128;
}

/** A greyscale PGM of the screen, in which a letter is a smudge. */
function picture(row, theme) {
  const [width, height] = [COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT];
  const pixels = Buffer.alloc(width * height);
  for (let y = 0; y < height; y++) {
    const half = y % CELL_HEIGHT < CELL_HEIGHT / 2 ? 0 : 1;
    for (let x = 0; x < COLUMNS; x++) {
      const cell = row(Math.floor(y / CELL_HEIGHT)).getCell(x);
      let ink = cell.isFgDefault() ? theme.ink : grey(cell.getFgColor());
      let paper = cell.isBgDefault() ? theme.paper : grey(cell.getBgColor());
      if (cell.isInverse()) [ink, paper] = [paper, ink];
      const halves = INKED_HALVES[cell.getChars()];
      const shade = halves ? (halves.includes(half) ? ink : paper) : (ink + 2 * paper) / 3;
      pixels.fill(shade, y * width + x * CELL_WIDTH, y * width + (x + 1) * CELL_WIDTH);
    }
  }
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]);
}

function scan(hub, image) {
  const path = join(hub.home, "picture");
  writeFileSync(path, image);
  const flags = ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"];
  const { stdout, error } = spawnSync("zbarimg", [...flags, path], { encoding: "utf8" });
  assert.ifError(error);
  return stdout.trim();
}

/** Watches a command's screen until its QR code reads under every theme. */
async function scanTerminal(hub, command, keys) {
  const terminal = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
  const shell = `stty cols ${COLUMNS} rows ${ROWS}; exec "$GAROU" ${command}`;
  const env = { ...hub.env, GAROU, TERM: "xterm-256color", NO_COLOR: "", GAROU_ASCII: "" };
  const pty = spawn("script", ["-qfc", shell, "/dev/null"], {
    env,
    cwd: hub.home,
    timeout: 60_000,
  });
  const exited = once(pty, "exit");
  terminal.onData((reply) => pty.stdin.write(reply));
  const row = (y) => terminal.buffer.active.getLine(terminal.buffer.active.baseY + y);
  const shown = () => Array.from({ length: ROWS }, (_, y) => row(y).translateToString()).join("\n");
  try {
    for await (const bytes of pty.stdout) {
      await new Promise((resolve) => terminal.write(bytes, resolve));
      if (keys && shown().includes("[Table]")) {
        pty.stdin.write(keys);
        keys = "";
      }
      const read = Object.values(THEMES).map((theme) => scan(hub, picture(row, theme)));
      if (read.every(Boolean)) return read;
    }
    assert.fail(`The terminal showed no code that reads:\n${shown()}`);
  } finally {
    pty.kill();
    await exited;
  }
}

for (const command of ["host", "serve"]) {
  test(`the QR code that ${command} draws at 80x24 opens the table, light or dark`, async (t) => {
    const { hub } = await evening(t);
    await hub.kill();
    const read = await scanTerminal(
      hub,
      `${command} table.garou --listen ${hub.address} --no-mdns`,
    );
    const url = `http://${hub.address}/#code=${hub.code}`;
    assert.deepEqual(read, [url, url]);
  });
}

test("the QR code that invite draws at 80x24 opens the table, light or dark", async (t) => {
  const { hub } = await evening(t);
  const read = await scanTerminal(
    hub,
    `join ${hub.address} --name Anne --code ${hub.code}`,
    "invite\r",
  );
  assert.deepEqual(read, [hub.invitation(), hub.invitation()]);
});

test("the page's own QR code opens the table, in the dark too", async (t) => {
  const { hub, seatAnne } = await evening(t);
  const anne = await seatAnne();
  await anne.page.emulateMedia({ colorScheme: "dark" });
  await anne.tap("Seats");
  await anne.tap("Invite a friend");
  await anne.sees("Scan to join", "#sheet");
  assert.equal(scan(hub, await anne.page.screenshot()), hub.invitation());
});

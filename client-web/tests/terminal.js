// The QR code as a terminal shows it: the real binary on a pty, an emulator's cells painted into a
// picture, and zbar to read that.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import xterm from "@xterm/headless";
import { GAROU } from "./hub.js";

const [COLUMNS, ROWS] = [80, 24];
/** A common cell, which is not quite twice as tall as it is wide. */
const [CELL_WIDTH, CELL_HEIGHT] = [9, 20];
/** Terminal.app draws no glyph in the top of a row. */
const ROW_GAP = 4;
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
      const shade = halves
        ? halves.includes(half) && y % CELL_HEIGHT >= ROW_GAP
          ? ink
          : paper
        : (ink + 2 * paper) / 3;
      pixels.fill(shade, y * width + x * CELL_WIDTH, y * width + (x + 1) * CELL_WIDTH);
    }
  }
  return Buffer.concat([Buffer.from(`P5 ${width} ${height} 255\n`), pixels]);
}

export function scan(hub, image) {
  const path = join(hub.home, "picture");
  writeFileSync(path, image);
  const flags = ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable"];
  const { stdout, error } = spawnSync("zbarimg", [...flags, path], { encoding: "utf8" });
  assert.ifError(error);
  return stdout.trim();
}

export class Terminal {
  /** Runs a command in the hub's folder for as long as `use` takes. The binary is $GAROU. */
  static async run(hub, command, use) {
    const terminal = new Terminal(hub, command);
    try {
      return await use(terminal);
    } finally {
      terminal.pty.kill();
      await terminal.exited;
    }
  }

  constructor(hub, command) {
    const shell = `stty cols ${COLUMNS} rows ${ROWS}; exec ${command}`;
    const env = { ...hub.env, GAROU, TERM: "xterm-256color", NO_COLOR: "", GAROU_ASCII: "" };
    const options = { env, cwd: hub.home, timeout: 120_000 };
    this.hub = hub;
    this.pty = spawn("script", ["-qfc", shell, "/dev/null"], options);
    this.exited = once(this.pty, "exit");
    this.output = this.pty.stdout[Symbol.asyncIterator]();
    this.cells = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
    this.cells.onData((reply) => this.press(reply));
  }

  row = (y) => this.cells.buffer.active.getLine(this.cells.buffer.active.baseY + y);

  get shown() {
    return Array.from({ length: ROWS }, (_, y) => this.row(y).translateToString()).join("\n");
  }

  press(keys) {
    this.pty.stdin.write(keys);
  }

  async until(look, wanted) {
    for (let seen = look(); ; seen = look()) {
      if (seen) return seen;
      const { value, done } = await this.output.next();
      assert.ok(!done, `The terminal never showed ${wanted}:\n${this.shown}`);
      await new Promise((resolve) => this.cells.write(value, resolve));
    }
  }

  sees(text) {
    return this.until(() => this.shown.includes(text), text);
  }

  /** Waits for a QR code that reads alike under every theme, and is not the one read last. */
  async scan() {
    const look = () => {
      const [light, dark] = Object.values(THEMES).map((theme) =>
        scan(this.hub, picture(this.row, theme)),
      );
      return light === dark && light !== this.read && light;
    };
    return (this.read = await this.until(look, "a new code that reads"));
  }
}

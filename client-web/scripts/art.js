// Makes art/made/: the drawings that are used, the fonts cut down, and their licences. It is
// committed, so that building Garou needs no Node. `--check` only compares.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import subsetFont from "subset-font";
import svgpath from "svgpath";
import { BUILDINGS } from "../art/buildings.js";
import { CAMEOS } from "../art/cameos.js";
import { SCENERY } from "../art/scenery.js";

const require = createRequire(import.meta.url);
const MADE = new URL("../art/made/", import.meta.url);
const CATALOGUE = new URL("../../play/src/view/picture/catalogue.txt", import.meta.url);
/** Every drawing is in a square of this side, as game-icons.net's are. */
const BOX = 512;
/** What the television draws of its own accord. */
const STAGE_ICONS = { "sign-sunrise": "sunrise" };
const FONTS = {
  "fell.woff2": "@fontsource/im-fell-english/files/im-fell-english-latin-400-normal.woff2",
  "alegreya.woff2": "@fontsource/alegreya/files/alegreya-latin-400-normal.woff2",
  "alegreya-bold.woff2": "@fontsource/alegreya/files/alegreya-latin-700-normal.woff2",
  "alegreya-italic.woff2": "@fontsource/alegreya/files/alegreya-latin-400-italic.woff2",
};

/** Whole numbers are exact enough, and half the size. */
function compact(path, scale) {
  return svgpath(path).scale(scale).abs().round(0).rel().round(0).toString();
}

function icon(name) {
  const { body } = require("@iconify-json/game-icons/icons.json").icons[name];
  const paths = [...body.matchAll(/ d="(.*?)"/g)].map(([, path]) => compact(path, 1));
  return paths.join("");
}

/** A line for each: its name, its ink and what is cut out of it, with tabs between. */
function drawings() {
  const rows = readFileSync(CATALOGUE, "utf8").match(/^\w.*/gm);
  const icons = [...rows.map((row) => row.split(/ +/)), ...Object.entries(STAGE_ICONS)];
  const own = Object.entries({ ...BUILDINGS, ...CAMEOS, ...SCENERY });
  const lines = [
    ...icons.filter(([name]) => !BUILDINGS[name]).map(([name, source]) => [name, icon(source)]),
    ...own.map(([name, paths]) => [name, ...paths.map((path) => compact(path, BOX / 100))]),
  ];
  return lines.map((line) => `${line.join("\t")}\n`).join("");
}

function between(first, last) {
  return String.fromCodePoint(...Array.from({ length: last - first + 1 }, (_, at) => first + at));
}

/** Any other letter is drawn in the device's own serif. */
function font(source) {
  const letters = `${between(0x20, 0x7e)}${between(0xc0, 0xff)}\u00a0«»·Œœ–—‘’“”…`;
  // Ligatures and alternative letters would add a sixth.
  const options = { targetFormat: "woff2", keepFeatures: ["kern", "lnum"] };
  return subsetFont(readFileSync(require.resolve(source)), letters, options);
}

function licences() {
  const rule = "=".repeat(78);
  const ofFont = (name) => {
    const text = readFileSync(require.resolve(`@fontsource/${name}/LICENSE`), "utf8");
    return `${rule}\nThe font ${name}, in a subset (OFL-1.1)\n\n${text.trim()}\n\n`;
  };
  const ofIcons = `${rule}
Icons from https://game-icons.net (CC-BY-3.0)

The drawings of places, monsters and things are by Lorc, Delapouite and the other contributors
to https://game-icons.net, under the Creative Commons Attribution 3.0 licence:
https://creativecommons.org/licenses/by/3.0/
They are recoloured, and their outlines are rounded.

`;
  return ofIcons + ofFont("im-fell-english") + ofFont("alegreya");
}

const files = { "drawings.txt": drawings(), "licences.txt": licences() };
for (const [name, source] of Object.entries(FONTS)) files[name] = await font(source);

mkdirSync(MADE, { recursive: true });
for (const [name, content] of Object.entries(files)) {
  const path = new URL(name, MADE);
  if (!process.argv.includes("--check")) writeFileSync(path, content);
  else if (!readFileSync(path).equals(Buffer.from(content))) {
    console.error(`art/made/${name} is out of date. Run: npm run art`);
    process.exitCode = 1;
  }
}

// Makes bundled/ of page/: one document that holds all the script and styles that Now needs,
// later.js and later.css with the rest, and the policy that allows them. It is committed, so that building Garou needs no Node. `--check` only compares,
// `--readable` leaves the code unminified, and `--out FOLDER` writes elsewhere, for GAROU_PAGE.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync, transformSync } from "esbuild";

const PAGE = new URL("../page/", import.meta.url);
const LIBRARIES = [
  ...["@noble/ciphers", "@noble/curves", "@noble/hashes"],
  ...["preact", "@preact/signals", "@preact/signals-core"],
];

const { values: flags } = parseArgs({
  options: {
    check: { type: "boolean" },
    readable: { type: "boolean" },
    out: { type: "string", default: fileURLToPath(new URL("../bundled", import.meta.url)) },
  },
});

function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function licenceOf(library) {
  const read = (name) => readFileSync(new URL(`../node_modules/${library}/${name}`, PAGE), "utf8");
  const { version, license } = JSON.parse(read("package.json"));
  return `${"=".repeat(78)}\n${library} ${version} (${license})\n\n${read("LICENSE").trim()}\n\n`;
}

const settings = {
  minify: !flags.readable,
  charset: "utf8",
  target: ["chrome108", "firefox121", "safari16"],
};

/** A script in a document cannot be imported, so what both scripts share is a global. */
function usingShared(module) {
  const imports = /import\s*(\{[^}]*\})\s*from\s*"\.\/chunk-\w+\.js"/;
  return module.replace(
    imports,
    (_, names) => `const${names.replaceAll(" as ", ":")}=garou.shared`,
  );
}

const { outputFiles } = buildSync({
  ...settings,
  absWorkingDir: fileURLToPath(PAGE),
  entryPoints: { main: "main.tsx", later: "views/frame/later.ts" },
  bundle: true,
  splitting: true,
  format: "esm",
  outdir: "unwritten",
  write: false,
});
const split = (name) => outputFiles.find(({ path }) => name.test(path)).text;
const iife = (code, name) =>
  transformSync(code, { ...settings, format: "iife", globalName: name }).code;
const script = [
  "const garou=globalThis.garou={};",
  iife(split(/chunk-\w+\.js$/), "shared"),
  "garou.shared=shared;",
  iife(usingShared(split(/main\.js$/)), "main"),
  "garou.seat=main.seat",
].join("");

// Each view imports its own styles.
const styles = split(/main\.css$/);

const files = {
  "index.html": readFileSync(new URL("index.html", PAGE), "utf8")
    .replace(/\n\s+/g, "\n")
    .replace(
      "</head>",
      () => `<style>${styles}</style><script type="module">${script}</script></head>`,
    ),
  "later.js": usingShared(split(/later\.js$/)),
  "later.css": split(/later\.css$/),
  "licences.txt": LIBRARIES.map(licenceOf).join(""),
  "policy.txt": [
    "default-src 'none'",
    `script-src ${allowed(script)} 'self'`,
    `style-src ${allowed(styles)} 'self'`,
    "img-src 'self'",
    "font-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; "),
};

mkdirSync(flags.out, { recursive: true });
for (const [name, text] of Object.entries(files)) {
  const path = join(flags.out, name);
  if (!flags.check) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`bundled/${name} is out of date. Run: npm run bundle`);
    process.exitCode = 1;
  }
}

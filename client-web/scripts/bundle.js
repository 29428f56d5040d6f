// Makes bundled/ of page/: one document that holds its script and styles, and the policy that
// allows them. It is committed, so that building Garou needs no Node. `--check` only compares,
// `--readable` leaves the code unminified, and `--out FOLDER` writes elsewhere, for GAROU_PAGE.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";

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
    entry: { type: "string", default: "main.tsx" },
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

// Each view imports its own styles.
const { outputFiles } = buildSync({
  absWorkingDir: fileURLToPath(PAGE),
  entryPoints: [flags.entry],
  bundle: true,
  minify: !flags.readable,
  charset: "utf8",
  target: ["chrome108", "firefox121", "safari16"],
  external: ["/*.woff2", "/*.svg"],
  globalName: "garou",
  footer: { js: "globalThis.garou=garou" },
  outdir: "unwritten",
  write: false,
});
const built = (ending) => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "";
const styles = built(".css");
const script = built(".js");

const files = {
  "index.html": readFileSync(new URL("index.html", PAGE), "utf8")
    .replace(/\n\s+/g, "\n")
    .replace(
      "</head>",
      () => `<style>${styles}</style><script type="module">${script}</script></head>`,
    ),
  "licences.txt": LIBRARIES.map(licenceOf).join(""),
  "policy.txt": [
    "default-src 'none'",
    `script-src ${allowed(script)}`,
    `style-src ${allowed(styles)}`,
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

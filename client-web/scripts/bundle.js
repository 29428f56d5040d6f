// Makes bundled/ of page/: one document that holds its script and styles, and the policy that
// allows them. It is committed, so that building Garou needs no Node. `--check` only compares,
// and `--readable` leaves the code unminified, for debugging.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

const PAGE = new URL("../page/", import.meta.url);
const LIBRARIES = ["@noble/ciphers", "@noble/curves", "@noble/hashes"];
const STYLESHEET = /<link rel="stylesheet" href="\/(.*?)" \/>/g;

/** @param {import("esbuild").BuildOptions} options */
function minified(options) {
  const minify = !process.argv.includes("--readable");
  const common = { absWorkingDir: fileURLToPath(PAGE), bundle: true, minify };
  return buildSync({ ...common, ...options, charset: "utf8", write: false }).outputFiles[0].text;
}

/** @param {string} text */
function allowed(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** @param {string} library */
function licenceOf(library) {
  const read = (name) => readFileSync(new URL(`../node_modules/${library}/${name}`, PAGE), "utf8");
  const { version, license } = JSON.parse(read("package.json"));
  return `${"=".repeat(78)}\n${library} ${version} (${license})\n\n${read("LICENSE").trim()}\n\n`;
}

const source = readFileSync(new URL("index.html", PAGE), "utf8");
const imports = [...source.matchAll(STYLESHEET)].map(([, path]) => `@import "./${path}";`);
const styles = minified({
  stdin: { contents: imports.join(""), loader: "css", resolveDir: fileURLToPath(PAGE) },
});
const script = minified({
  entryPoints: ["main.js"],
  globalName: "garou",
  footer: { js: "globalThis.garou=garou" },
});

const files = {
  "index.html": source
    .replace(STYLESHEET, "")
    .replace(/<script.*<\/script>/, "")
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
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join("; "),
};

for (const [name, text] of Object.entries(files)) {
  const path = new URL(`../bundled/${name}`, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`bundled/${name} is out of date. Run: npm run bundle`);
    process.exitCode = 1;
  }
}

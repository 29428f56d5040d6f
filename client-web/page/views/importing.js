// Bringing notes in from this device. The hub reads them, and asks before it adds anything.

import { play } from "../seat/acts.js";
import { send } from "../seat/link.js";
import { table } from "../seat/table.js";
import { button, fill, make, withAttributes } from "./elements.js";
import { closeSheet, openSheet } from "./sheet.js";

const NOTES = /\.(md|markdown|csv|tsv|json|txt)$/i;
/** With its path and in base64, a piece fits one message. */
const PIECE_BYTES = 44 * 1024;
const [MOST_FILES, MOST_BYTES] = [10_000, 16 * 1024 * 1024];

/** @param {File} file */
function pathOf(file) {
  return file.webkitRelativePath || file.name;
}

/** Pictures go only as far as there is room. @param {File[]} files */
function notesFirst(files) {
  const notes = files.filter(({ name }) => NOTES.test(name));
  const others = files.filter(({ name }) => !NOTES.test(name));
  return [...notes, ...others.slice(0, Math.max(0, MOST_FILES - notes.length))];
}

/** Anything else, such as a picture, goes by name alone. @param {File[]} files */
async function upload(files) {
  let first = true;
  for (const file of files) {
    const bytes = new Uint8Array(NOTES.test(file.name) ? await file.arrayBuffer() : []);
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES, first = false) {
      const content = btoa(String.fromCharCode(...bytes.subarray(at, at + PIECE_BYTES)));
      send({ type: "upload", first, path: pathOf(file), content });
    }
  }
}

/** @param {File[]} files */
function flawIn(files) {
  const bytes = files.reduce((sum, { name, size }) => sum + (NOTES.test(name) ? size : 0), 0);
  if (files.length === 0) return "Choose some files or a folder first.";
  if (files.length > MOST_FILES || bytes > MOST_BYTES) {
    return "Notes may be at most 10,000 files and 16 MiB in all. Import them in parts.";
  }
  return table.isLive ? undefined : "The table is out of reach. Try again once it is back.";
}

/** They are kept, so that a preview can be followed by the import. @type {File[]} */
let chosen = [];

/** @param {Wire.Refused} [refusal] */
export function openImport(refusal) {
  const status = withAttributes(make("p", "as-warning", refusal?.text), { role: "status" });
  const summary = make("p", "about");
  const describe = () => {
    const more = chosen.length > 1 && ` and ${chosen.length - 1} more`;
    fill(summary, chosen.length > 0 && ["Chosen: ", pathOf(chosen[0]), more]);
  };
  const picker = (/** @type {string} */ label, /** @type {string} */ kind) => {
    const input = withAttributes(make("input", ""), { type: "file", [kind]: true });
    input.onchange = () => {
      chosen = [...(input.files ?? [])]
        .filter((file) => !pathOf(file).includes("/."))
        .sort((one, other) => (pathOf(one) < pathOf(other) ? -1 : 1));
      chosen = notesFirst(chosen);
      fill(status);
      describe();
    };
    return make("label", "", label, input);
  };
  const go = async (/** @type {Record<string, string>} */ fields, /** @type {string} */ label) => {
    const unreadable = () => "A file has changed or gone since it was chosen. Choose it again.";
    const flaw = flawIn(chosen) ?? (await upload(chosen).catch(unreadable));
    if (flaw) return fill(status, flaw);
    closeSheet();
    play({ act: { verb: "import", fields } }, undefined, label);
  };
  const about =
    "Markdown, CSV or Foundry tables. Only what is marked public goes on the table. " +
    "You can publish the rest afterwards, less whatever is marked secret.";
  const ways = [
    button("", "List what it would add", () => go({ preview: "yes" }, "Reading the notes")),
    button("primary", "Import", () => go({}, "Import")),
  ];
  describe();
  openSheet("Import notes", [
    make("p", "as-aside", about),
    picker("Files", "multiple"),
    picker("Or a folder", "webkitdirectory"),
    summary,
    status,
    make("div", "choices", ways),
  ]);
}

export function forgetChosenNotes() {
  chosen = [];
}

// Saving the story as a file. It holds what the table saw, unless more is asked for.

import { play } from "../seat/acts.js";
import { isConcealed } from "../seat/storage.js";
import { table } from "../seat/table.js";
import { button, make, tick } from "./elements.js";
import { closeSheet, openSheet } from "./sheet.js";

/** Long enough for any browser to have read the file. */
const DOWNLOAD_MS = 60_000;
const FORMATS = { html: "A web page", md: "Markdown", json: "JSON, for programs" };

/** @param {Wire.ExportFile} file */
export function download({ name = "garou", media_type, content = "" }) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type: media_type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** @param {Wire.ExportFile} file */
function openInTab({ media_type = "", content = "" }) {
  const type = `${media_type.startsWith("text/html") ? "text/html" : "text/plain"};charset=utf-8`;
  const url = URL.createObjectURL(new Blob([content], { type }));
  const tab = /** @type {typeof window | null} */ (window.open(url));
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
  // The tab inherits this page's policy, which allows the story's styles only from a script.
  tab?.addEventListener("load", () => {
    const sheet = new tab.CSSStyleSheet();
    sheet.replaceSync(tab.document.querySelector("style")?.textContent ?? "");
    tab.document.adoptedStyleSheets = [sheet];
    for (const one of tab.document.querySelectorAll("[style]")) {
      /** @type {HTMLElement} */ (one).style.cssText = one.getAttribute("style") ?? "";
    }
  });
}

/** Chrome holds back what comes from plain http. @param {Wire.ExportFile} file */
export function otherWayToSave(file) {
  const advice = "If the browser calls the download insecure, choose Keep.";
  const open = button("", "Open it in a tab, to print or copy", () => openInTab(file));
  return make("div", "", make("p", "as-aside", advice), make("div", "choices", open));
}

export function openSaving() {
  const formats = Object.entries(FORMATS).map(([value, label]) =>
    tick(label, { type: "radio", name: "format", value, checked: value === "html" }),
  );
  const extras = [
    tick("My own notes and whispers", { name: "notes" }),
    table.status.gm && tick("The GM's secrets", { name: "secrets" }),
  ];
  const form = make(
    "form",
    "",
    make("p", "as-aside", "The file has only what the whole table saw, unless you tick more."),
    !isConcealed() &&
      make("fieldset", "", make("legend", "", "For your eyes only, also put in"), extras),
    make("fieldset", "plain", make("legend", "", "Save it as"), formats),
    make(
      "div",
      "form-foot",
      make("div", "verdict", make("div", ""), make("button", "primary", "Save")),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const chosen = new FormData(form);
    const line = [
      `export ${chosen.get("format")}`,
      chosen.has("notes") ? "notes=yes" : "notes=no",
      chosen.has("secrets") && "secrets=yes",
    ];
    closeSheet();
    play({ line: line.filter(Boolean).join(" ") });
  };
  openSheet("Save the story", form);
}

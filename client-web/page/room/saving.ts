// Handing an exported story to the browser.

/** Long enough for any browser to have read the file. */
const DOWNLOAD_MS = 60_000;

function addressOf(content: string, type: string | undefined) {
  const url = URL.createObjectURL(new Blob([content], { type }));
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
  return url;
}

export function download({ name = "garou", media_type, content = "" }: Wire.ExportFile) {
  const link = document.createElement("a");
  link.href = addressOf(content, media_type);
  link.download = name;
  link.click();
}

export function openInTab({ media_type = "", content = "" }: Wire.ExportFile) {
  const type = `${media_type.startsWith("text/html") ? "text/html" : "text/plain"};charset=utf-8`;
  const tab = window.open(addressOf(content, type)) as typeof window | null;
  // The tab inherits this page's policy, which allows the story's styles only from a script.
  tab?.addEventListener("load", () => {
    const sheet = new tab.CSSStyleSheet();
    sheet.replaceSync(tab.document.querySelector("style")?.textContent ?? "");
    tab.document.adoptedStyleSheets = [sheet];
    for (const one of tab.document.querySelectorAll<HTMLElement>("[style]")) {
      one.style.cssText = one.getAttribute("style") ?? "";
    }
  });
}

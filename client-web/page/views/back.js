// The browser's Back closes a sheet, or returns to the last tab. Each has an entry in its history,
// which holds no words of the table.

import { storage } from "../seat/storage.js";
import { byId } from "./elements.js";
import { dismissSheet, isSheetOpen } from "./sheet.js";
import { chooseTab } from "./tabs.js";

/** A sheet's entry outlasts the sheet, since taking it off would race with the next one's. */
let isAtSheet = Boolean(history.state?.isSheet);

export function recordPlace() {
  if (byId("room").hidden) return;
  const tab = storage.tab ?? "table";
  if (!history.state) history.replaceState({ tab }, "");
  else if (history.state.tab !== tab) {
    history[history.state.isSheet ? "replaceState" : "pushState"]({ tab }, "");
  }
  if (isSheetOpen() && !history.state.isSheet) history.pushState({ tab, isSheet: true }, "");
  isAtSheet = Boolean(history.state.isSheet);
}

addEventListener("popstate", ({ state }) => {
  if (!state) return;
  const wasStale = isAtSheet && !isSheetOpen() && state.tab === (storage.tab ?? "table");
  isAtSheet = Boolean(state.isSheet);
  if (wasStale) return history.back();
  dismissSheet();
  if (state.tab !== (storage.tab ?? "table")) chooseTab(state.tab);
});

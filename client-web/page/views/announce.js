// The live region, which tells a screen reader what has happened.

import { isVeiled } from "../seat/table.js";
import { byId, make } from "./elements.js";
import { isPosterShown } from "./sheet.js";

const KEPT_LINES = 20;

/** Says nothing while the table is hidden from the eye. @param {string} text */
export function announce(text) {
  if (isPosterShown() || isVeiled()) return;
  const region = document.getElementById("sheet-announcements") ?? byId("announcements");
  region.append(make("p", "", text));
  if (region.children.length > KEPT_LINES) region.firstChild?.remove();
}

export function clearAnnouncements() {
  for (const id of ["announcements", "sheet-announcements"])
    document.getElementById(id)?.replaceChildren();
}

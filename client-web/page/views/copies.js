// Says so when the hub holds another copy of the table's file than the one that was last sat at.

import { on } from "../seat/link.js";
import { storage, store, storeCopy, storedCopy } from "../seat/storage.js";
import { changed, table } from "../seat/table.js";
import { WATCHED_MS } from "./alerts.js";
import { banner, button } from "./elements.js";

const ANOTHER_COPY =
  "This is another copy of the table than the one you last sat at. What was played at one is not at the other.";

/** The greeting's. @type {string | undefined} */
let greeted;

function putAway() {
  store({ hasChangedCopy: undefined });
  changed();
}

/** It outlasts a reload and a retraction, which an ordinary notice does not. */
export function copyBanner() {
  return storage.hasChangedCopy && banner("copy", ANOTHER_COPY, button("", "OK", putAway));
}

on("table", ({ copy }) => (greeted = copy));

on("welcome", () => {
  // Another tab may have been told already, and this one has not.
  const last = storage.copy ?? storedCopy();
  if (last && last !== greeted) store({ hasChangedCopy: true });
  if (storage.hasChangedCopy && table.isWatcher) setTimeout(putAway, WATCHED_MS);
  storeCopy(greeted);
});

// Words that were sent and not played go back to the line or their form. Where that would trample
// something newer or show them to the room, they wait.

import { isConcealed, storage, store } from "../seat/storage.js";
import { changed } from "../seat/table.js";
import { banner, button, make } from "./elements.js";
import { openForm } from "./form.js";
import { setLine } from "./line.js";
import { isSheetOpen } from "./sheet.js";

/** @typedef {import("../seat/storage.js").Returned} Returned */

/** Returns whether there was room. @param {Returned} draft @param {Wire.Refused} [refusal] */
export function putBack({ line, target, form }, refusal) {
  if (form && !isSheetOpen()) openForm(form, refusal);
  else if (line && !storage.line) setLine(line, target);
  else return false;
  return true;
}

/** @param {Returned} draft */
export function hold(draft) {
  store({ returned: [...(storage.returned ?? []), draft] });
  changed();
}

/** Gives back all that there is room for. */
export function putBackHeld() {
  store({ returned: storage.returned?.filter((draft) => draft.reason || !putBack(draft)) });
}

/** @param {Returned} draft */
function discard(draft) {
  store({ returned: storage.returned?.filter((one) => one !== draft) });
  changed();
}

/** What it displaces waits in its turn. @param {Returned} draft */
function edit(draft) {
  discard(draft);
  if (draft.line && storage.line) {
    hold({ line: storage.line, target: storage.target });
    setLine("");
  }
  putBack(draft);
}

export function returnedBanners() {
  if (isConcealed()) return [];
  return (storage.returned ?? []).map((draft, at) => {
    const words = draft.line ?? Object.values(draft.form?.act.fields ?? {}).join(" / ");
    const text = ["Not played: ", make("span", "as-command", words), ". ", draft.reason];
    const actions = [
      button("", "Edit", () => edit(draft)),
      button("", "Discard", () => discard(draft)),
    ];
    return banner(`returned ${at}`, text, make("div", "choices", actions));
  });
}

// Words that were sent and not played go back to the line or their form. Where that would trample
// something newer or show them to the room, they wait.

import { isConcealed, keep, pocket } from "../seat/pocket.js";
import { changed } from "../seat/table.js";
import { banner, button, make } from "./elements.js";
import { openForm } from "./form.js";
import { setLine } from "./line.js";
import { isSheetOpen } from "./sheet.js";

/** @typedef {import("../seat/pocket.js").Returned} Returned */

/** Returns whether there was room. @param {Returned} draft @param {Wire.Refused} [refusal] */
export function putBack({ line, form }, refusal) {
  if (form && !isSheetOpen()) openForm(form, refusal);
  else if (line && !pocket.line) setLine(line);
  else return false;
  return true;
}

/** @param {Returned} draft */
export function hold(draft) {
  keep({ returned: [...(pocket.returned ?? []), draft] });
  changed();
}

/** Gives back all that there is room for. */
export function putBackHeld() {
  keep({ returned: pocket.returned?.filter((draft) => draft.reason || !putBack(draft)) });
}

/** @param {Returned} draft */
function discard(draft) {
  keep({ returned: pocket.returned?.filter((one) => one !== draft) });
  changed();
}

/** What it displaces waits in its turn. @param {Returned} draft */
function edit(draft) {
  discard(draft);
  if (draft.line && pocket.line) {
    hold({ line: pocket.line });
    setLine("");
  }
  putBack(draft);
}

export function returnedBanners() {
  if (isConcealed()) return [];
  return (pocket.returned ?? []).map((draft, at) => {
    const words = draft.line ?? Object.values(draft.form?.act.fields ?? {}).join(" / ");
    const text = ["Not played: ", make("span", "as-command", words), ". ", draft.reason];
    const actions = [
      button("", "Edit", () => edit(draft)),
      button("", "Discard", () => discard(draft)),
    ];
    return banner(`returned ${at}`, text, make("div", "choices", actions));
  });
}

// Takes words off the page: all that the hub's next welcome would not replace by itself.

import { forgetHeld } from "../seat/lean.js";
import { on } from "../seat/link.js";
import { storage, store } from "../seat/storage.js";
import { dropCopy, repaint, table, verbCalled } from "../seat/table.js";
import { dropPick } from "./ahead.js";
import { clearAlerts } from "./alerts.js";
import { clearAnnouncements } from "./announce.js";
import { inputById } from "./elements.js";
import { openForm } from "./form.js";
import { forgetChosenNotes } from "./importing.js";
import { dropHint, forgetHistory, setLine } from "./line.js";
import { clearLog, closeRecap } from "./log.js";
import { verbTitle } from "./moves.js";
import { clearNotice } from "./notice.js";
import { closeSheet, dismissSheet, isPosterShown, isSheetOpen } from "./sheet.js";

/** @typedef {import("../seat/storage.js").Form} Form */

/** What the hub has said in passing. */
export function clearNews() {
  clearNotice();
  clearAnnouncements();
  closeRecap();
  dropHint();
  dropPick();
}

/** What the user has typed or sought, and whatever they have open. */
export function clearTyping() {
  closeSheet();
  setLine("");
  forgetHistory();
  forgetChosenNotes();
  inputById("search").value = "";
}

/** Leaves nothing of the table in the document. The stored line is for the caller to keep or drop. */
export function clearRoom() {
  const { line, target } = storage;
  dropCopy();
  forgetHeld();
  clearTyping();
  clearNews();
  clearAlerts();
  clearLog();
  store({ line, target });
  repaint();
}

/**
 * Somebody else's mistake must not cost a half-filled form, so only what the hub put in it goes.
 * @param {Form | undefined} form
 * @returns {Form | undefined}
 */
function ownWords(form) {
  if (!form) return undefined;
  const { act, typed = [] } = form;
  const fixed = verbCalled(act.verb)?.fields?.flatMap(({ choices }) => choices ?? []) ?? [];
  const harmless = new Set([...fixed, ...[...table.cards.values()].map(({ name }) => name)]);
  const fields = Object.entries(act.fields ?? {}).filter(
    ([name, value]) => typed.includes(name) || harmless.has(value),
  );
  const title = verbTitle(act.verb);
  return { ...form, title, act: { ...act, fields: Object.fromEntries(fields) } };
}

/** @param {import("../seat/storage.js").Draft} draft */
function ownDraft({ line, target, form }) {
  return { line, target, form: ownWords(form) };
}

on("retraction", ({ mayBeOwn }) => {
  if (mayBeOwn) forgetHistory();
  // A question gives its draft back as it is dismissed.
  if (!storage.form && !isPosterShown()) dismissSheet();
  const [form, { behindCurtain, returned }] = [ownWords(storage.form), storage];
  if (form && isSheetOpen()) openForm(form);
  store({
    form,
    behindCurtain: behindCurtain && ownDraft(behindCurtain),
    returned: returned?.map(ownDraft),
  });
  clearNews();
  clearAlerts();
  repaint();
});

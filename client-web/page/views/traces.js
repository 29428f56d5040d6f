// Takes words off the page: all that the hub's next welcome would not replace by itself.

import { hear } from "../seat/link.js";
import { keep, pocket } from "../seat/pocket.js";
import { dropCopy, repaint, table, verbCalled } from "../seat/table.js";
import { clearAlerts } from "./alerts.js";
import { inputPart } from "./elements.js";
import { openForm } from "./form.js";
import { dropHint, forgetHistory, setLine } from "./line.js";
import { verbTitle } from "./moves.js";
import { closeSheet, dismissSheet, isPosterShown, isSheetOpen } from "./sheet.js";
import { clearCrier, clearSlip } from "./slip.js";
import { clearLog, closeRecap } from "./story.js";

/** @typedef {import("../seat/pocket.js").Form} Form */

/** What the hub has said in passing. */
export function clearNews() {
  clearSlip();
  clearCrier();
  closeRecap();
  dropHint();
}

/** What the user has typed or sought, and whatever they have open. */
export function clearTyping() {
  closeSheet();
  setLine("");
  forgetHistory();
  inputPart("sift").value = "";
}

/** Leaves nothing of the table in the document. The stored line is for the caller to keep or drop. */
export function clearRoom() {
  const { line } = pocket;
  dropCopy();
  clearTyping();
  clearNews();
  clearAlerts();
  clearLog();
  keep({ line });
  repaint();
}

/**
 * Somebody else's slip must not cost a half-filled form, so only what the hub put in it goes.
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

/** @param {import("../seat/pocket.js").Draft} draft */
function ownDraft({ line, form }) {
  return { line, form: ownWords(form) };
}

hear("retraction", ({ mayBeOwn }) => {
  if (mayBeOwn) forgetHistory();
  // A question gives its draft back as it is dismissed.
  if (!pocket.form && !isPosterShown()) dismissSheet();
  const [form, { behindCurtain, returned }] = [ownWords(pocket.form), pocket];
  if (form && isSheetOpen()) openForm(form);
  keep({
    form,
    behindCurtain: behindCurtain && ownDraft(behindCurtain),
    returned: returned?.map(ownDraft),
  });
  clearNews();
  clearAlerts();
  repaint();
});

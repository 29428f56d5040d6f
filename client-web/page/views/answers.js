// What the hub says to this seat's own acts: done, refused, or "are you sure?".

import { answered, play } from "../seat/acts.js";
import { hear } from "../seat/link.js";
import { keep, pocket } from "../seat/pocket.js";
import { table, turnTo } from "../seat/table.js";
import { openCard } from "./cards.js";
import { leave } from "./door.js";
import { button, make } from "./elements.js";
import { openForm } from "./form.js";
import { setLine } from "./line.js";
import { offerButtons } from "./offers.js";
import { openInvitation } from "./seats.js";
import { closeSheet, dismissSheet, isSheetOpen, openSheet } from "./sheet.js";
import { cry, showSlip } from "./slip.js";
import { followLog, isLogInSight, logAnswer } from "./story.js";
import { lines } from "./words.js";

/** Long enough for any browser to have read the file. */
const DOWNLOAD_MS = 60_000;

/** @param {Wire.ExportFile} file */
function save({ name = "garou", media_type, content = "" }) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type: media_type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** Returns whether the effect says all that the answer's lines do. @param {Wire.Effect} effect */
function perform(effect) {
  if (effect.do === "quit") leave();
  else if (effect.do === "show_panel") turnTo(effect.name);
  else if (effect.do === "save") {
    save(effect);
    return false;
  } else if (isSheetOpen()) return false;
  else if (effect.do === "invite") openInvitation(effect);
  else if (effect.do === "show_card" && table.cards.has(effect.id)) openCard(effect.id);
  else return false;
  return true;
}

/** An answer to something asked before the curtain fell must not show in front of it. */
function isOvertakenByCurtain() {
  return pocket.curtain && !table.status.curtain;
}

/**
 * Puts back what was typed, unless that would trample something newer. Returns whether it did.
 * @param {import("../seat/pocket.js").Draft} [draft]
 * @param {Wire.Refused} [refusal]
 */
function giveBack({ line, form } = {}, refusal) {
  if (isOvertakenByCurtain()) keep({ behindCurtain: { line, form } });
  else if (form && !isSheetOpen()) openForm(form, refusal);
  else if (line && !pocket.line) setLine(line);
  else return false;
  return true;
}

hear("done", ({ id, lines: answer, offers, effect }) => {
  const sent = answered(id);
  if (!sent || isOvertakenByCurtain()) return;

  followLog();
  if (effect && perform(effect)) return;
  if (answer) logAnswer(answer);
  if (answer && !isLogInSight() && !isSheetOpen()) {
    openSheet("For you alone", [make("div", "", lines(answer)), offerButtons(offers)]);
  } else if (offers) {
    const fresh = offers.filter(
      ({ line }) => !table.status.offers?.some((one) => one.line === line),
    );
    if (fresh.length > 0 && isLogInSight()) showSlip("news", offerButtons(fresh));
  }
});

hear("refused", (refusal) => {
  const sent = answered(refusal.id);
  if (!sent) return;
  const isBack = giveBack(sent.draft, refusal);
  if (isOvertakenByCurtain() || (isBack && sent.draft?.form)) return;
  const typed = sent.draft?.line ?? Object.values(sent.play.act?.fields ?? {}).join(" / ");
  showSlip(
    "refusal",
    !isBack && typed && make("p", "as-command", typed),
    make("p", "", refusal.text),
    offerButtons(refusal.offers),
  );
  cry(refusal.text ?? "");
});

hear("confirm", ({ id, text }) => {
  const sent = answered(id);
  if (!sent) return;
  if (isOvertakenByCurtain()) return void giveBack(sent.draft);
  const interrupted = pocket.form;
  const dismissed = () => {
    if (interrupted) openForm(interrupted);
    giveBack(sent.draft);
  };
  const goAhead = button("primary", "Go ahead", () => {
    closeSheet();
    play({ ...sent.play, ask_first: false }, sent.draft);
    if (interrupted) openForm(interrupted);
  });
  const choices = make("div", "choices", goAhead, button("", "Not now", dismissSheet));
  openSheet("Are you sure?", [make("p", "", text), choices], { dismissed });
});

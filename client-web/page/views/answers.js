// What the hub says to this seat's own acts: done, refused, or "are you sure?".

import { answered, play, sendAnew } from "../seat/acts.js";
import { on } from "../seat/link.js";
import { joinParts } from "../seat/parts.js";
import { isConcealed, storage } from "../seat/storage.js";
import { isVeiled, table, turnTo } from "../seat/table.js";
import { openCard } from "./cards.js";
import { leave, leaveAndForget } from "./door.js";
import { button, make } from "./elements.js";
import { openForm } from "./form.js";
import { openInvitation } from "./invitation.js";
import { followLog, isLogInSight, logAnswer } from "./log.js";

import { isNewsShown, isRefusalShown, showFollowUps, showRefusal } from "./notice.js";
import { offerButtons, waysOut } from "./offers.js";
import { openPublishing } from "./publishing.js";
import { hold, putBack } from "./returned.js";
import { download, otherWayToSave } from "./saving.js";
import { closeSheet, dismissSheet, isPosterShown, isSheetOpen, openSheet } from "./sheet.js";
import { lines } from "./words.js";

/** Returns whether the effect says all that the answer's lines do. @param {Wire.Effect} effect */
function show(effect) {
  if (effect.do === "show_panel" && effect.name !== "unpublished") turnTo(effect.name);
  else if (isSheetOpen()) return false;
  else if (effect.do === "show_panel") openPublishing();
  else if (effect.do === "invite") openInvitation(effect);
  else if (effect.do === "show_card" && table.cards.has(effect.id)) openCard(effect.id);
  else return false;
  return true;
}

/**
 * An answer to something asked in private must not show once the screen is turned to others.
 * @param {import("../seat/storage.js").Sent} sent
 */
function isOvertaken({ wasConcealed }) {
  return isVeiled() || (isConcealed() && !wasConcealed);
}

on("done", (done) => {
  const [sent, whole] = [answered(done.id), joinParts(done)];
  if (!sent) return;
  if (!whole) return sendAnew(sent);
  const { lines: answer, offers, effect } = whole;
  if (effect?.do === "quit") return leave();
  if (effect?.do === "forget") return leaveAndForget();
  if (effect?.do === "save") download(effect);
  if (isOvertaken(sent)) return;

  followLog();
  if (effect && show(effect)) return;
  if (answer) logAnswer(answer);
  if (effect?.do === "save") return showFollowUps(undefined, otherWayToSave(effect));
  const unseen = !isLogInSight() && answer;
  // An act's ripples go under its news, and need no sheet to be put away.
  if (unseen && !isNewsShown() && !isSheetOpen()) {
    openSheet("For you alone", [make("div", "", lines(answer)), offerButtons(offers)]);
  } else if (!isRefusalShown()) {
    const offered = table.status.offers?.filter(({ source }) => source === "answer") ?? [];
    const ripples = unseen && make("div", "entry answer", lines(unseen));
    if (ripples || offered.length > 0) showFollowUps(ripples, offerButtons(offered));
  }
});

on("refused", (refusal) => {
  const sent = answered(refusal.id);
  if (!sent) return;
  const { draft } = sent;
  // The reason is likely the curtain itself, and will have gone when the words come back.
  if (isOvertaken(sent)) return draft && hold(draft);
  if (draft && !putBack(draft, refusal)) hold({ ...draft, reason: refusal.text });
  else if (!draft?.form) showRefusal(refusal.text ?? "", waysOut(refusal.offers), sent.play);
});

on("confirm", ({ id, text }) => {
  const sent = answered(id);
  if (!sent) return;
  const { draft } = sent;
  if (isOvertaken(sent) || isPosterShown()) return draft && hold(draft);
  const interrupted = storage.form;
  const dismissed = () => {
    if (interrupted) openForm(interrupted);
    if (draft && !putBack(draft)) hold(draft);
  };
  const goAhead = button("primary", "Go ahead", () => {
    closeSheet();
    play({ ...sent.play, ask_first: false }, draft, sent.label);
    if (interrupted) openForm(interrupted);
  });
  const choices = make("div", "choices", goAhead, button("", "Not now", dismissSheet));
  openSheet("Are you sure?", [make("p", "", text), choices], { dismissed });
});

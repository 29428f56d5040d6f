// Garou's page. It holds no rules and no grammar: seat/ talks to the hub, and views/ draws what it says.

// These listen to the hub in the order that they are loaded: the table's copy, the seat, the rest.
import { onChange, table } from "./seat/table.js";
import "./seat/retraction.js";
import { readInvitation } from "./views/door.js";
import "./views/answers.js";
import { recordPlace } from "./views/back.js";
import { paintVeil, toggleCurtain } from "./views/curtain.js";
import { byId } from "./views/elements.js";
import { fitFrames } from "./views/fitting.js";
import "./views/keyboard.js";
import "./views/landing.js";
import { refreshHint } from "./views/line.js";
import { answerKnock, paintMasthead } from "./views/masthead.js";
import { paintMatters } from "./views/matters.js";
import { paintNextMoves } from "./views/next.js";
import "./views/paste.js";
import { paintPending } from "./views/pending.js";
import "./views/taps.js";
import { isSheetOpen, repaintSheet } from "./views/sheet.js";
import { clearNotice } from "./views/notice.js";
import { paintTabs } from "./views/tabs.js";
import { closeRecap } from "./views/log.js";

// For the tests and the browser's console, as `garou`.
export { hintFor, table } from "./seat/table.js";

for (const paint of [
  paintMasthead,
  paintMatters,
  paintNextMoves,
  paintPending,
  paintTabs,
  fitFrames,
  repaintSheet,
  refreshHint,
  recordPlace,
  paintVeil,
]) {
  onChange(paint);
}

addEventListener("keydown", (event) => {
  if (byId("room").hidden || table.isWatcher || event.repeat) return;
  if (event.key === "F2") toggleCurtain();
  else if (event.key === "F4" && !isSheetOpen()) answerKnock();
  else if (event.key === "Escape" && !isSheetOpen()) {
    closeRecap();
    clearNotice();
    byId("line").focus();
  } else return;
  event.preventDefault();
});

addEventListener("hashchange", readInvitation);
readInvitation();

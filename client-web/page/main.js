// Garou's page. It holds no rules and no grammar: seat/ talks to the hub, and views/ draws what it says.

// These listen to the hub in the order that they are loaded: the table's copy, the seat, the rest.
import { onChange, table } from "./seat/table.js";
import "./seat/retraction.js";
import { readInvitation } from "./views/door.js";
import "./views/answers.js";
import { paintVeil, toggleCurtain } from "./views/curtain.js";
import { part } from "./views/elements.js";
import { refreshHint } from "./views/line.js";
import { answerKnock, paintMasthead } from "./views/masthead.js";
import "./views/paste.js";
import { isSheetOpen, repaintSheet } from "./views/sheet.js";
import { clearSlip } from "./views/slip.js";
import { paintSpread } from "./views/spread.js";
import { closeRecap } from "./views/story.js";

for (const paint of [paintMasthead, paintSpread, repaintSheet, refreshHint, paintVeil]) {
  onChange(paint);
}

addEventListener("keydown", (event) => {
  if (part("room").hidden || table.isWatcher || event.repeat) return;
  if (event.key === "F2") toggleCurtain();
  else if (event.key === "F4" && !isSheetOpen()) answerKnock();
  else if (event.key === "Escape" && !isSheetOpen()) {
    closeRecap();
    clearSlip();
    part("line").focus();
  } else return;
  event.preventDefault();
});

addEventListener("hashchange", readInvitation);
readInvitation();

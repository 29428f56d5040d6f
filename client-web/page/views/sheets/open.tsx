// Draws whichever sheet is open.

import type { FunctionComponent } from "preact";
import { useRoom } from "../../room/room";
import type { Sheet, SheetOf } from "../../room/sheets";
import { CardSheet, MovingSheet } from "./card";
import { EventSheet, RouteSheet, StepSheet } from "./planning";
import { FormSheet } from "./form";
import { ImportSheet, SavingSheet } from "./files";
import { InvitationSheet } from "./invitation";
import { MovesSheet } from "./moves";
import { MattersSheet, OffersSheet, QuestionSheet, RecapSheet, ScreenSheet } from "./plain";
import { PublishingSheet } from "./publishing";
import { SeatsSheet } from "./seats";

const SHEETS: { [Kind in Sheet["kind"]]: FunctionComponent<{ sheet: SheetOf<Kind> }> } = {
  card: CardSheet,
  event: EventSheet,
  form: FormSheet,
  import: ImportSheet,
  invitation: InvitationSheet,
  matters: MattersSheet,
  moves: MovesSheet,
  moving: MovingSheet,
  offers: OffersSheet,
  publishing: PublishingSheet,
  question: QuestionSheet,
  recap: RecapSheet,
  route: RouteSheet,
  saving: SavingSheet,
  screen: ScreenSheet,
  seats: SeatsSheet,
  step: StepSheet,
};

export function OpenSheet() {
  const { seat, sheets } = useRoom();
  const opening = sheets.shown.value;
  if (!opening || seat.table.isVeiled.value) return null;
  const Shown = SHEETS[opening.sheet.kind] as FunctionComponent<{ sheet: Sheet }>;
  return <Shown key={opening.key} sheet={opening.sheet} />;
}

// The one sheet that is laid over the table: a form, a card, a question. Only the user opens it.

import { computed, signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import type { Form } from "../seat/storage";
import type { Line } from "../text/text";

export type Sheet =
  | { kind: "form"; form: Form; verb: Wire.VerbHelp; refusal?: Wire.Refused }
  | { kind: "import"; refusal?: Wire.Refused }
  | { kind: "publishing"; ticked: string[]; refusal?: Wire.Refused }
  | { kind: "card"; id: string }
  | { kind: "moving"; id: string }
  | { kind: "offers"; title: string; lines?: Line[]; offers?: Wire.Offer[] }
  | { kind: "event"; title: string; lines: Line[]; offers: Wire.Offer[] }
  | { kind: "step"; lane: Wire.Lane; step: Wire.LaneStep }
  | { kind: "route"; lane: Wire.Lane; night: string }
  | { kind: "recap"; entry: Wire.Entry }
  | { kind: "question"; text: string; goAhead: () => void; wasTyped: boolean }
  | { kind: "invitation"; invitation: Wire.Invitation }
  | { kind: "moves" }
  | { kind: "matters" }
  | { kind: "screen" }
  | { kind: "seats" }
  | { kind: "saving" };

export type SheetOf<Kind extends Sheet["kind"]> = Extract<Sheet, { kind: Kind }>;

interface Opening {
  sheet: Sheet;
  /** Different for each, so that no sheet takes over another's typing. */
  key: number;
  /** Runs when the user backs out of it, with what they had filled in. */
  dismissed?: (form?: Form) => void;
}

export class Sheets {
  readonly shown = signal<Opening | undefined>(undefined);
  readonly isOpen = computed(() => this.shown.value !== undefined);
  /** It is made to be held up to the room, so it covers everything else. */
  readonly isPoster = computed(() => this.shown.value?.sheet.kind === "invitation");
  private openings = 0;

  constructor(private readonly seat: Seat) {}

  open(sheet: Sheet, dismissed?: Opening["dismissed"]) {
    this.close();
    this.shown.value = { sheet, key: ++this.openings, dismissed };
  }

  isShowing(sheet: Sheet) {
    return this.shown.peek()?.sheet === sheet;
  }

  close() {
    if (!this.shown.peek()) return;
    this.shown.value = undefined;
    this.seat.storage.set({ form: undefined });
  }

  dismiss() {
    const opening = this.shown.peek();
    const { form } = this.seat.storage.all;
    this.close();
    opening?.dismissed?.(form);
  }
}

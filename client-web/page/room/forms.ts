// Opening a verb's form, and keeping the words of one that the user backed out of.

import { signal } from "@preact/signals";
import type { Seat } from "../seat/seat";
import type { Form } from "../seat/storage";
import type { Notices } from "./notices";
import type { Sheets } from "./sheets";

export class Forms {
  /** The files that were chosen to import. They are kept, so that a preview can be followed by the import. */
  readonly notes = signal<File[]>([]);
  /** By the act that each was opened with. They may be secret, so they are never stored. */
  private readonly setAside = new Map<string, Form>();

  constructor(
    private readonly seat: Seat,
    private readonly sheets: Sheets,
    private readonly notices: Notices,
  ) {}

  /** For an offer or a verb that has just been chosen. It has what was typed the last time. */
  begin(form: Form) {
    const opening = JSON.stringify(form.act);
    const earlier = this.setAside.get(opening);
    this.setAside.delete(opening);
    this.open(earlier ? { ...earlier, target: form.target } : form, undefined, (left) => {
      if (left?.typed?.length) this.setAside.set(opening, left);
    });
  }

  open(form: Form, refusal?: Wire.Refused, dismissed?: (form?: Form) => void) {
    const verb = this.seat.table.verbCalled(form.act.verb);
    const fields = form.act.fields ?? {};
    if (!verb)
      return this.notices.refuse({ text: refusal?.text ?? "This seat cannot do that now." });
    if (verb.name === "import") return this.sheets.open({ kind: "import", refusal });

    if (verb.name === "publish" && !("except" in fields)) {
      const ticked = fields.subject?.split("; ").filter(Boolean) ?? [];
      this.sheets.open({ kind: "publishing", ticked, refusal });
    } else {
      this.sheets.open({ kind: "form", form, verb, refusal }, dismissed);
    }
    this.seat.storage.set({ form });
  }

  forgetSetAside() {
    this.setAside.clear();
  }
}

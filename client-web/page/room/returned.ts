// Words that were sent and not played go back to the line or their form. Where that would trample
// something newer or show them to the room, they wait.

import type { Storage, Returned } from "../seat/storage";
import type { Forms } from "./forms";
import type { InputLine } from "./line";
import type { Sheets } from "./sheets";

export class ReturnedWords {
  constructor(
    private readonly storage: Storage,
    private readonly sheets: Sheets,
    private readonly forms: Forms,
    private readonly line: InputLine,
  ) {}

  get held() {
    return this.storage.get("returned") ?? [];
  }

  /** Returns whether there was room. */
  putBack({ line, target, form }: Returned, refusal?: Wire.Refused) {
    if (form && !this.sheets.isOpen.value) this.forms.open(form, refusal);
    else if (line && !this.line.text) this.line.set(line, target);
    else return false;
    return true;
  }

  hold(draft: Returned) {
    this.storage.set({ returned: [...this.held, draft] });
  }

  putBackOrHold(draft: Returned) {
    if (!this.putBack(draft)) this.hold(draft);
  }

  /** Gives back all that there is room for. */
  putBackHeld() {
    this.storage.set({ returned: this.held.filter((one) => one.reason || !this.putBack(one)) });
  }

  discard(draft: Returned) {
    this.storage.set({ returned: this.held.filter((one) => one !== draft) });
  }

  /** What it displaces waits in its turn. */
  edit(draft: Returned) {
    const { line, target } = this.storage.all;
    this.discard(draft);
    if (draft.line && line) {
      this.hold({ line, target });
      this.line.set("");
    }
    this.putBack(draft);
  }
}

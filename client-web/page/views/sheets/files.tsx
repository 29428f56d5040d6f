// Bringing notes in from this device, and saving the story to it.

import type { TargetedEvent, TargetedSubmitEvent } from "preact";
import { useState } from "preact/hooks";
import { pathOf, upload, worthSending } from "../../room/notes";
import { useRoom } from "../../room/room";
import type { SheetOf } from "../../room/sheets";
import { useStatus } from "../../seat/hooks";
import { SheetFrame } from "./frame";

const FORMATS = { html: "A web page", md: "Markdown", json: "JSON, for programs" };

export function ImportSheet({ sheet }: { sheet: SheetOf<"import"> }) {
  const { forms, seat, sheets } = useRoom();
  const [flaw, setFlaw] = useState(sheet.refusal?.text);
  const chosen = forms.notes.value;
  const choose = (event: TargetedEvent<HTMLInputElement>) => {
    forms.notes.value = worthSending([...(event.currentTarget.files ?? [])]);
    setFlaw(undefined);
  };
  const go = async (fields: Record<string, string>, label: string) => {
    const found = await upload(seat, chosen);
    if (found || !sheets.isShowing(sheet)) return setFlaw(found);
    sheets.close();
    seat.acts.play({ act: { verb: "import", fields } }, { label });
  };
  const ways = (
    <div class="choices">
      <button type="button" onClick={() => go({ preview: "yes" }, "Reading the notes")}>
        List what it would add
      </button>
      <button type="button" class="primary" onClick={() => go({}, "Import")}>
        Import
      </button>
    </div>
  );
  return (
    <SheetFrame title="Import notes" foot={ways}>
      <p class="as-aside">
        Markdown, CSV or Foundry tables. Only what is marked public goes on the table. You can
        publish the rest afterwards, less whatever is marked secret.
      </p>
      <label>
        Files <input type="file" multiple onChange={choose} />
      </label>
      <label>
        Or a folder <input type="file" {...{ webkitdirectory: true }} onChange={choose} />
      </label>
      {chosen.length > 0 && (
        <p>
          Chosen: {pathOf(chosen[0])}
          {chosen.length > 1 && ` and ${chosen.length - 1} more`}
        </p>
      )}
      <p class="as-warning" role="status">
        {flaw}
      </p>
    </SheetFrame>
  );
}

function Tick({ name, label }: { name: string; label: string }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} />
      {label}
    </label>
  );
}

export function SavingSheet() {
  const { seat, sheets } = useRoom();
  const { gm } = useStatus();
  const save = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const chosen = new FormData(event.currentTarget);
    const notes = chosen.has("notes") ? "notes=yes" : "notes=no";
    const secrets = chosen.has("secrets") ? " secrets=yes" : "";
    sheets.close();
    seat.acts.play({ line: `export ${chosen.get("format")} ${notes}${secrets}` });
  };
  const sender = (
    <div class="sending">
      <button class="primary" form="saving">
        Save
      </button>
    </div>
  );
  return (
    <SheetFrame title="Save the story" foot={sender}>
      <form id="saving" onSubmit={save}>
        <p class="as-aside">The file has only what the whole table saw, unless you tick more.</p>
        {!seat.storage.isConcealed && (
          <fieldset>
            <legend>For your eyes only, also put in</legend>
            <Tick name="notes" label="My own notes and whispers" />
            {gm && <Tick name="secrets" label="The GM's secrets" />}
          </fieldset>
        )}
        <fieldset>
          <legend>Save it as</legend>
          {Object.entries(FORMATS).map(([value, label]) => (
            <label class="tick">
              <input type="radio" name="format" value={value} defaultChecked={value === "html"} />
              {label}
            </label>
          ))}
        </fieldset>
      </form>
    </SheetFrame>
  );
}

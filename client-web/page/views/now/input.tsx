// The one input line, and above it what Enter would do.

import { useLayoutEffect, useRef } from "preact/hooks";
import { hasKeyboard, useRoom } from "../../room/room";
import { Words } from "../../text/words";
import { Choices } from "../parts/choices";
import { Memory, Outcome, SeenBy } from "../parts/forecast";
import { IconButton } from "../parts/icons";

function focusLine() {
  document.getElementById("line")?.focus();
}

function Completions() {
  const { line } = useRoom();
  const list = useRef<HTMLDivElement>(null);
  const selected = line.selected.value;
  const completions = line.completions.value;
  useLayoutEffect(() => {
    list.current?.children[selected]?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  const complete = (text?: string) => {
    line.rewrite(text);
    focusLine();
  };
  return (
    <div
      id="completions"
      ref={list}
      role="listbox"
      aria-label="Completions"
      hidden={completions.length === 0}
    >
      {completions.map(({ label, about, text }, at) => (
        <div
          role="option"
          id={`option-${at}`}
          aria-selected={at === selected}
          onClick={() => complete(text)}
        >
          {label} {about && <small>{about}</small>}
        </div>
      ))}
    </div>
  );
}

export function Preview() {
  const { line, notices, seat } = useRoom();
  // A line that has been refused is back, and the refusal has said all that its hint would.
  const isRefused = line.hint.value?.refused && notices.refusals.value.length > 0;
  const hint = isRefused ? undefined : line.hint.value;
  const isListed = ({ label }: Wire.Offer) =>
    line.completions.value.some((one) => one.label === label);
  const replace = (offer: Wire.Offer) => {
    line.set(offer.line ?? "", seat.table.targetOf(offer));
    focusLine();
  };
  return (
    <div id="preview">
      <Completions />
      <div id="hint">
        {hint && (
          <>
            <Memory hint={hint} />
            <Choices offers={hint.offers?.filter((offer) => !isListed(offer))} choose={replace} />
            {hint.reading && (
              <p class="line">
                <span class="as-aside">Read as: </span>
                <Words line={hint.reading} />
              </p>
            )}
            <Outcome hint={hint} />
            <SeenBy hint={hint} />
          </>
        )}
      </div>
    </div>
  );
}

export function InputRow() {
  const { line, sheets } = useRoom();
  const count = line.completions.value.length;
  const selected = line.selected.value;
  useLayoutEffect(() => {
    if (hasKeyboard() && document.activeElement === document.body) focusLine();
  }, []);
  const send = (event: Event) => {
    event.preventDefault();
    line.send();
  };
  const onKey = (event: KeyboardEvent) => {
    if (!event.isComposing && line.pressed(event)) event.preventDefault();
  };
  return (
    <form id="entry" onSubmit={send}>
      <button type="button" id="all-moves" onClick={() => sheets.open({ kind: "moves" })}>
        Something else
      </button>
      <input
        id="line"
        role="combobox"
        aria-label="Say or do something"
        aria-controls="completions"
        aria-expanded={count > 0}
        aria-autocomplete="list"
        aria-activedescendant={selected >= 0 && selected < count ? `option-${selected}` : undefined}
        aria-describedby="hint"
        placeholder="or type what you do"
        autocomplete="off"
        autoCorrect="off"
        autocapitalize="none"
        spellcheck={false}
        enterkeyhint="send"
        value={line.text}
        onInput={(event) => line.typed(event.currentTarget.value)}
        onKeyDown={onKey}
      />
      {line.text && <IconButton icon="send" label="Send" type="submit" class="bare primary" />}
    </form>
  );
}

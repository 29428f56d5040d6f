// The hub's lines, set in type. Strings only ever become text nodes, so nothing that a user wrote is markup.

import type { Line } from "./text";

/** Says in a word, and not by colour alone, that something is not on the table. */
export function Stamp({ word = "secret" }: { word?: string }) {
  return (
    <>
      <span class="stamp">{word}</span>{" "}
    </>
  );
}

export function Words({ line = [] }: { line?: Line }) {
  return (
    <>
      {line.map(({ text = "", role }) => (role ? <span class={`as-${role}`}>{text}</span> : text))}
    </>
  );
}

export function Lines({ lines = [] }: { lines?: Line[] }) {
  return (
    <>
      {lines.map((line) => (
        <p class="line">
          <Words line={line} />
        </p>
      ))}
    </>
  );
}

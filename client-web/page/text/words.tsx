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

function spanOf({ text = "", role, card }: Wire.Span) {
  if (role === "secret") return <Stamp word={text.replace(/[()]/g, "").trim()} />;
  return role ? (
    <span class={`as-${role}`} data-card={card}>
      {text}
    </span>
  ) : (
    text
  );
}

export function Words({ line = [] }: { line?: Line }) {
  return <>{line.map(spanOf)}</>;
}

/** The hub indents with spaces, which would leave the rest of a long line at the margin. */
function Indented({ line: [first, ...rest] }: { line: Line }) {
  const text = first?.text?.trimStart() ?? "";
  const spaces = (first?.text?.length ?? 0) - text.length;
  return (
    <p class="line" style={spaces > 0 ? { paddingLeft: `${spaces * 0.3}em` } : undefined}>
      <Words line={[{ ...first, text }, ...rest]} />
    </p>
  );
}

export function Lines({ lines = [] }: { lines?: Line[] }) {
  return (
    <>
      {lines.map((line) => (
        <Indented line={line} />
      ))}
    </>
  );
}

// What a line or a form would do, who would see it, and what the table remembers.

import { classes } from "../../text/text";
import { Lines } from "../../text/words";

/** One to a line, since each may be a ripple. "Dr." and "St." do not end one. */
function sentences(text = "") {
  return text.replace(/(\S{3}\.) (?=\p{Lu})/gu, "$1\n");
}

export function Memory({ hint }: { hint: Wire.Hint }) {
  if (!hint.memory) return null;
  return (
    <div class="memory">
      <p class="label">{hint.memory_title}</p>
      <Lines lines={hint.memory} />
    </div>
  );
}

export function Outcome({ hint }: { hint: Wire.Hint }) {
  return (
    <>
      {hint.warnings?.map((warning) => (
        <p class="line warning">{sentences(`Warning: ${warning}`)}</p>
      ))}
      {hint.text && (
        <p class={hint.refused ? "as-aside" : "line"}>
          {hint.refused ? hint.text : sentences(hint.text)}
        </p>
      )}
    </>
  );
}

export function SeenBy({ hint }: { hint: Wire.Hint }) {
  if (!hint.seen_by) return null;
  return <p class={classes("seen-by", hint.secret && "as-secret")}>Seen by: {hint.seen_by}</p>;
}

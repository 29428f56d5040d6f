// One thing that happened.

import { useRoom } from "../../room/room";
import { capitalised, classes, type Line, plain } from "../../text/text";
import { Lines, Stamp, Words } from "../../text/words";

const CHAPTERS = ["loop", "sunrise"];
/** Of a recap, the lines that the story has room for. */
const RECAP_LINES = { narrow: 4, wide: 9 };

function isHeading(line: Line | undefined) {
  return line?.length === 1 && line[0].role === "heading";
}

export function chapterTitle({ who = "", text }: Wire.Entry) {
  return capitalised(`${who} ${plain(text)}`.trim());
}

/** The night starts again, or the sun rises. */
function Chapter({ entry }: { entry: Wire.Entry }) {
  const { sheets, tabs } = useRoom();
  const { kind, details = [] } = entry;
  const shown = details.slice(0, tabs.isWide.value ? RECAP_LINES.wide : RECAP_LINES.narrow);
  if (isHeading(shown.at(-1))) shown.pop();
  return (
    <>
      <p class="chapter">
        <span class="moon" /> {chapterTitle(entry)}
      </p>
      <div class="details">
        <Lines lines={shown} />
      </div>
      {details.length > shown.length && (
        <button type="button" class="quiet" onClick={() => sheets.open({ kind: "recap", entry })}>
          {kind === "loop" ? "All that you remember" : "The whole ending"}
        </button>
      )}
    </>
  );
}

export function Happening({ entry: { who, text, privacy } }: { entry: Wire.Entry }) {
  return (
    <>
      {privacy && <Stamp word={privacy} />}
      {who && <b class="who">{who} </b>}
      <Words line={text} />
    </>
  );
}

/** `look` has the classes that say where it stands in the story. */
export function Entry({ entry, look }: { entry: Wire.Entry; look?: string }) {
  const { kind = "", text, details, privacy, quiet } = entry;
  return (
    <div class={classes("entry", `of-${kind}`, privacy && "private", quiet && "minor", look)}>
      {CHAPTERS.includes(kind) ? (
        <Chapter entry={entry} />
      ) : (
        <>
          {text && (
            <p class="line">
              <Happening entry={entry} />
            </p>
          )}
          {details && (
            <div class="details">
              <Lines lines={details} />
            </div>
          )}
        </>
      )}
    </div>
  );
}

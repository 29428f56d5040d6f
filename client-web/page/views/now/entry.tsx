// One thing that happened.

import { useRoom } from "../../room/room";
import { capitalised, classes, type Line, plain } from "../../text/text";
import { Lines, Stamp, Words } from "../../text/words";

const CHAPTERS = ["loop", "sunrise"];
/** An entry with more details than `most` shows the `first`, and the rest in a sheet. */
const DETAILS = { narrow: { most: 6, first: 4 }, wide: { most: 12, first: 9 } };

function isHeading(line: Line | undefined) {
  return line?.length === 1 && line[0].role === "heading";
}

export function chapterTitle({ who = "", text }: Wire.Entry) {
  return capitalised(`${who} ${plain(text)}`.trim());
}

function Details({ entry }: { entry: Wire.Entry }) {
  const { sheets, tabs } = useRoom();
  const { kind, details = [] } = entry;
  const { most, first } = tabs.isWide.value ? DETAILS.wide : DETAILS.narrow;
  // An answer is what was asked for, however long.
  const isCut = details.length > most && kind !== "answer";
  const shown = isCut
    ? details.slice(0, isHeading(details[first - 1]) ? first - 1 : first)
    : details;
  return (
    <div class="details">
      <Lines lines={shown} />
      {isCut && (
        <button type="button" class="quiet" onClick={() => sheets.open({ kind: "recap", entry })}>
          …and {details.length - shown.length} more lines
        </button>
      )}
    </div>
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
        <p class="chapter">
          <span class="moon" /> {chapterTitle(entry)}
        </p>
      ) : (
        text && (
          <p class="line">
            <Happening entry={entry} />
          </p>
        )
      )}
      {details && <Details entry={entry} />}
    </div>
  );
}

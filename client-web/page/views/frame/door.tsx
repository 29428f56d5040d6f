// The way in: a town under the moon, and a name to give.

import type { TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { resuming } from "../../room/door";
import { useRoom } from "../../room/room";
import "./door.css";

function Sky() {
  return (
    <div class="sky">
      <span class="moon" />
      <svg viewBox="0 0 1200 120" preserveAspectRatio="xMidYMax slice" aria-hidden="true">
        <path class="far" d="M0 120V70q150-40 300-8t300 4 300-22 300 20v56z" />
        <path d="M0 120V92l22-44 14 30 18-52 22 62 16-30 18 40 70 2 16-38 14 28 18-56 22 64 90 4 14-30 12 22 16-48 20 56h28V82l18-16 18 16v16h14V76l24-18 24 18v22h16V52l11-44 11 44v20h34l14 14v14h22V84l16-14 16 14v16h24l16-44 12 30 16-56 22 70 100 2 16-34 12 22 20-60 22 68 90 2 18-46 14 30 18-58 22 66 16-30 22 38 34-4 14-34 12 24 16-46 22 60v22z" />
        <path class="lit" d="M455 86h6v8h-6zM504 78h7v9h-7zM556 56h5v10h-5zM653 86h6v7h-6z" />
      </svg>
    </div>
  );
}

function KnownSeats() {
  const { door, seat } = useRoom();
  const kept = seat.storage.seats;
  const lost = door.seatNames.value.filter((name) => !kept.some((one) => one.name === name));
  const ways = [
    ...kept.map((one) => ({ name: one.name, hello: resuming(one) })),
    ...lost.map((name) => ({ name, hello: { name } })),
  ];
  if (ways.length === 0) return null;
  return (
    <>
      <h2 class="label">Been here before?</h2>
      <div class="choices">
        {ways.map(({ name, hello }) => (
          <button type="button" onClick={() => door.askForSeat(hello)}>
            {name}
          </button>
        ))}
      </div>
    </>
  );
}

function Fields({ isKeyed, needsCode }: { isKeyed: boolean; needsCode: boolean }) {
  const plain = { autoCorrect: "off", autocomplete: "off", spellcheck: false } as const;
  return (
    <>
      {needsCode && (
        <label key="code">
          Table code <input name="code" autocapitalize="characters" {...plain} />
        </label>
      )}
      <label key="name">
        Your name{" "}
        <input
          name="name"
          {...plain}
          autocomplete="nickname"
          autocapitalize="words"
          enterkeyhint="go"
        />
      </label>
      {isKeyed && (
        <label key="key">
          Host's key <input name="key" type="password" {...plain} />
        </label>
      )}
    </>
  );
}

/** What is typed stays in its fields alone, since one may hold the key. */
function Asking() {
  const { door, seat } = useRoom();
  const outside = door.outside.value;
  const [isKeyed, setKeyed] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  // A code that is being tried is stored, and its field must stay until the hub has answered.
  const needsCode = !door.isOpenTable.value && !seat.storage.all.code && !isKeyed;
  const field = (name: string) => form.current?.querySelector<HTMLInputElement>(`[name=${name}]`);

  useLayoutEffect(() => {
    const first = field("key") ?? field("code") ?? field("name");
    first?.focus();
    first?.select();
  }, [outside, isKeyed]);

  const ask = (hello: Wire.Hello) => door.askForSeat(hello, field("code")?.value);
  const submit = (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    ask({ name: field("name")?.value, key: field("key")?.value.trim() || undefined });
  };
  return (
    <>
      <form ref={form} onSubmit={submit}>
        <Fields isKeyed={isKeyed} needsCode={needsCode} />
        <button class="primary">Take a seat</button>
      </form>
      <KnownSeats />
      <div class="others">
        {!isKeyed && (
          <button type="button" class="quiet" onClick={() => ask({ watch: true })}>
            Only watch
          </button>
        )}
        <button type="button" class="quiet" onClick={() => setKeyed(!isKeyed)}>
          {isKeyed ? "I am a player" : "I am the host"}
        </button>
      </div>
    </>
  );
}

export function Door() {
  const { door, seat } = useRoom();
  const { stage, word } = door.outside.value ?? {};
  return (
    <main id="door">
      <Sky />
      <div class="door-body">
        <p class="label">Garou</p>
        <h1>{seat.table.title.value || "Finding the table"}</h1>
        <p id="door-word" role="status">
          {word}
        </p>
        {stage === "asking" && <Asking />}
        {stage === "knocking" && (
          <button type="button" onClick={() => door.askAgain()}>
            Choose another name
          </button>
        )}
        {door.otherAddress.value && (
          <a href={door.otherAddress.value}>Try the table's other address</a>
        )}
      </div>
    </main>
  );
}

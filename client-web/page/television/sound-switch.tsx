// Sound, once somebody has allowed it. Each one only repeats what the screen shows.

import { useEffect, useRef, useState } from "preact/hooks";
import { gauge, hasSunRisen } from "../picture/hour";
import { useStatus, useUpdate } from "../seat/hooks";
import { hasADie } from "./reading";
import { Sounds } from "./sounds";

/** Hears a value change, and not what it is at first. */
function useChange<Value>(value: Value, listener: (was: Value) => unknown) {
  const last = useRef(value);
  useEffect(() => {
    if (last.current !== value) listener(last.current);
    last.current = value;
  }, [value]);
}

interface Props {
  isRewinding: boolean;
  isUnmasking: boolean;
}

export function SoundSwitch({ isRewinding, isUnmasking }: Props) {
  const [sounds, setSounds] = useState<Sounds>();
  useEffect(() => () => sounds?.close(), [sounds]);

  const status = useStatus();
  const isDay = hasSunRisen(status);
  const night = gauge(status, "iteration");
  const hour = `${night} ${gauge(status, "time")?.split(":")[0]}`;
  const isInDanger = Boolean(status.scene?.danger);
  useChange(hour, (was) => was.startsWith(`${night} `) && !isDay && sounds?.bell());
  useChange(isInDanger, () => isInDanger && sounds?.howl());
  useChange(isUnmasking, () => isUnmasking && !isDay && sounds?.howl());
  useChange(isRewinding, () => isRewinding && sounds?.rewind());
  useChange(isDay, () => isDay && sounds?.dawn());
  useUpdate("news", ({ entries = [] }) => {
    if (entries.some((entry) => hasADie(entry) && typeof entry.rolled === "number")) sounds?.dice();
  });

  const toggle = () => {
    // A browser allows sound only from within a tap. The bell also shows how loud it will be.
    const allowed = sounds ? undefined : new Sounds();
    allowed?.bell();
    setSounds(allowed);
  };
  return (
    <button type="button" onClick={toggle}>
      {sounds ? "Silence" : "Play sound"}
    </button>
  );
}

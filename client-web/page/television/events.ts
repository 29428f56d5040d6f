// The two events that take the stage for a few seconds. Each gives it back as soon as play goes on.

import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import { gauge } from "../picture/hour";
import { prefersStillness } from "../picture/token";
import { useSeat, useUpdate } from "../seat/hooks";

const REWIND_MS = 4500;
const UNMASKING_MS = 8000;

/** The night that has just ended, running backward. */
export interface Rewind {
  replay: Wire.Replay;
  minute: Signal<number>;
}

/** Each moment gets as long as any other, so that the empty hours fly. */
function minuteAt({ moments = [] }: Wire.Replay, part: number) {
  const along = part * (moments.length - 1);
  const from = moments[Math.floor(along)]?.minute ?? 0;
  const to = moments[Math.ceil(along)]?.minute ?? 0;
  return from + (to - from) * (along % 1);
}

export function useRewind(): Rewind | undefined {
  const { panels, table } = useSeat();
  const [replay, setReplay] = useState<Wire.Replay>();
  const minute = useSignal(0);
  const resets = useRef(0);
  const stop = () => {
    resets.current++;
    setReplay(undefined);
  };

  useUpdate("welcome", stop);
  useUpdate("news", async ({ entries = [] }) => {
    if (entries.length > 0) stop();
    if (!entries.some(({ kind }) => kind === "loop") || prefersStillness()) return;
    const reset = resets.current;
    const tonight = gauge(table.status.peek(), "iteration");
    const last = (await panels.ask("night", String(Number(tonight) - 1)))?.replay;
    if (reset !== resets.current || !last?.minutes) return;
    minute.value = last.minutes;
    setReplay(last);
  });

  useEffect(() => {
    if (!replay) return;
    const began = performance.now();
    let frame = requestAnimationFrame(function wind() {
      const left = 1 - (performance.now() - began) / REWIND_MS;
      if (left <= 0) return setReplay(undefined);
      minute.value = minuteAt(replay, left);
      frame = requestAnimationFrame(wind);
    });
    return () => cancelAnimationFrame(frame);
  }, [replay]);
  return replay && { replay, minute };
}

/** Those whom the table has just learnt to be monsters. */
export function useUnmasking(town?: Wire.Panel) {
  const [shown, setShown] = useState<Wire.Unmasking[]>([]);
  const known = useRef<Set<string | undefined>>(undefined);

  useUpdate("news", ({ entries = [] }) => entries.length > 0 && setShown([]));
  useUpdate("welcome", () => setShown([]));
  useEffect(() => {
    const before = known.current;
    const all = town?.unmasked ?? [];
    known.current = town && new Set(all.map(({ monster }) => monster));
    const fresh = all.filter(({ monster }) => before?.has(monster) === false);
    if (fresh.length > 0) setShown(fresh);
  }, [town]);
  useEffect(() => {
    if (shown.length === 0) return;
    const timer = setTimeout(() => setShown([]), UNMASKING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return shown;
}

// Times of night, and state that changes with time alone.

import { useEffect, useState } from "preact/hooks";

const MINUTES_IN_A_DAY = 24 * 60;

/** Such as `21:30`. Nightfall is in minutes after midnight, and the minute counts from it. */
export function timeAt(nightfall: number, minute: number) {
  const sinceMidnight = (nightfall + Math.floor(minute)) % MINUTES_IN_A_DAY;
  const parts = [Math.floor(sinceMidnight / 60), sinceMidnight % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** Whether something has held for so long without a break. */
export function useHasLasted(holds: boolean, ms: number) {
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    if (!holds) return setHasLasted(false);
    const timer = setTimeout(() => setHasLasted(true), ms);
    return () => clearTimeout(timer);
  }, [holds, ms]);
  return holds && hasLasted;
}

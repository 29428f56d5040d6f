// Keeps the screen from sleeping. A page on plain http may not ask for that, but a browser also
// stays awake while it shows a live picture, however small and still.

import { useEffect, useRef } from "preact/hooks";

function showAStill(video: HTMLVideoElement) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = 2;
  const paint = canvas.getContext("2d");
  video.srcObject = canvas.captureStream();
  paint?.fillRect(0, 0, 2, 2);
  return video.play();
}

export function Awake() {
  const video = useRef<HTMLVideoElement>(null);
  useEffect(() => {
    // eslint-disable-next-line no-restricted-properties -- It is missing on plain http, as allowed for here.
    const locks = navigator.wakeLock as WakeLock | undefined;
    let lock: WakeLockSentinel | undefined;
    const stayAwake = async () => {
      if (document.hidden || !video.current?.paused || lock?.released === false) return;
      lock = await locks?.request("screen").catch(() => undefined);
      // A browser that wants a tap first is asked again at the next one.
      if (!lock && video.current) await showAStill(video.current).catch(() => undefined);
    };

    const listening = new AbortController();
    for (const type of ["visibilitychange", "click"]) {
      document.addEventListener(type, stayAwake, { signal: listening.signal });
    }
    stayAwake();
    return () => {
      listening.abort();
      lock?.release();
    };
  }, []);
  return <video ref={video} class="tv-awake" muted playsInline aria-hidden="true" />;
}

// Pen strokes on a square of 24. They are in the document, since the frame needs them before any art has come.

import type { ButtonHTMLAttributes } from "preact";

const STROKES: Record<string, string> = {
  now: "M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5z",
  map: "M2 21h20M4 21v-8l4-4 4 4v8M12 21V9l3.5-7L19 9v12M8 21v-4M15.5 11v2",
  night: "M6 3h12M6 21h12M7 3c0 6 5 6 5 9s-5 3-5 9M17 3c0 6-5 6-5 9s5 3 5 9",
  notebook: "M14 16a6 6 0 1 0 0-12 6 6 0 0 0 0 12M9.5 14.5l-6 6",
  threads: "M2 19c7 1 14-3 14-10 0-6-8-6-8 0 0 7 7 11 14 10",
  earlier: "M15 5l-7 7 7 7",
  later: "M9 5l7 7-7 7",
  seats:
    "M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2 20c0-8 14-8 14 0M16 4c4 1 4 6 0 7M19 15c2 1 3 3 3 5",
  curtain: "M2 4h20M4 4v17h4c0-3-1-5-4-7 5-1 8-5 8-10M20 4v17h-4c0-3 1-5 4-7-5-1-8-5-8-10",
  add: "M12 5v14M5 12h14",
  send: "M12 19V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  play: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
};

export function Icon({ name }: { name: string }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name] ?? STROKES.threads} />
    </svg>
  );
}

type IconButtonProps = { icon: string; label: string } & ButtonHTMLAttributes<HTMLButtonElement>;

export function IconButton({ icon, label, ...rest }: IconButtonProps) {
  return (
    <button type="button" class="bare" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

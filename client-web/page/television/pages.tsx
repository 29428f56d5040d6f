// Text that nobody can scroll. Old lines make way for new, and what is still too long turns its own pages.

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { haveFontsCome } from "../picture/art";
import { useSize } from "../picture/map";

const PAGE_MS = 9000;

/** What overflows runs on into columns to the right, and each of those is a page. */
function pagesOf(box: HTMLElement) {
  return Math.round(box.scrollWidth / (box.clientWidth || 1));
}

function makeRoom(box: HTMLElement) {
  const older = [...box.querySelectorAll<HTMLElement>("[data-is-older]")];
  for (const line of box.querySelectorAll<HTMLElement>("[hidden]")) line.hidden = false;
  for (const line of older) line.hidden = pagesOf(box) > 1;
}

interface Props {
  /** It goes back to the first page when this changes. */
  turnsWith: unknown;
  /** Those with `data-is-older` are hidden, from the first on, until the rest fit. */
  children: ComponentChildren;
}

export function Pages({ turnsWith, children }: Props) {
  const { element } = useSize();
  const [count, setCount] = useState(1);
  const [turns, setTurns] = useState(0);
  const page = turns % count;
  // Read so that the text is measured again in its own type.
  void haveFontsCome.value;

  useLayoutEffect(() => {
    const box = element.current as HTMLElement;
    makeRoom(box);
    setCount(Math.max(1, pagesOf(box)));
    box.scrollLeft = page * box.getBoundingClientRect().width;
  });
  useEffect(() => {
    setTurns(0);
    if (count === 1) return;
    const timer = setInterval(() => setTurns((turns) => turns + 1), PAGE_MS);
    return () => clearInterval(timer);
  }, [count, turnsWith]);

  return (
    <div class="tv-paged">
      <div ref={element} class="tv-pages">
        {children}
      </div>
      <p class="tv-folio" aria-hidden="true">
        {count > 1 && `${page + 1} of ${count}`}
      </p>
    </div>
  );
}

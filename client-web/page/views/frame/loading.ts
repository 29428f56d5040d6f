// Fetching the second script and its styles, once the first has nothing more to wait for.

import { useLayoutEffect, useState } from "preact/hooks";

export type Later = typeof import("./later");

const RETRY_MS = 1000;

function loadStyles() {
  return new Promise((resolve, reject) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: "/later.css", onload: resolve });
    link.onerror = () => reject(link.remove());
    document.head.append(link);
  });
}

/** A browser remembers an address that failed, so each try has its own. */
async function load(): Promise<Later> {
  for (let tries = 0; ; tries++) {
    try {
      const [later] = await Promise.all([import(`/later.js?${tries}`), loadStyles()]);
      return later;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/** Nothing, until it has been wanted and has come. */
export function useLater(isWanted: boolean) {
  const [later, setLater] = useState<Later | undefined>(undefined);
  const [isAsked, setAsked] = useState(false);
  useLayoutEffect(() => {
    if (!isWanted || isAsked) return;
    setAsked(true);
    load().then(setLater);
  }, [isWanted, isAsked]);
  return later;
}

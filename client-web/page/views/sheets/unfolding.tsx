// A row of a list that unfolds to show what can be done with it. One at a time is unfolded.

import type { ComponentChildren } from "preact";
import { usePanel, useSeat } from "../../seat/hooks";
import { Choices } from "../parts/choices";
import { Awaited } from "../parts/rows";

interface UnfoldingProps {
  /** The panel that has the row's offers, and the words that ask for it. */
  panel: "line" | "seat";
  words: string;
  unfolded: string | undefined;
  setUnfolded: (words: string | undefined) => void;
  look: string;
  children: ComponentChildren;
}

function Actions({ name, words }: { name: string; words: string }) {
  const panel = usePanel(name, words);
  if (!panel) return <Awaited />;
  return panel.offers ? (
    <Choices offers={panel.offers} />
  ) : (
    <small>You can do nothing with this one.</small>
  );
}

export function Unfolding({ panel, words, unfolded, setUnfolded, look, children }: UnfoldingProps) {
  const isOpen = unfolded === words;
  if (useSeat().table.isWatcher.value) return <p class={look}>{children}</p>;
  return (
    <div class="unfolding">
      <button
        type="button"
        class={look}
        aria-expanded={isOpen}
        onClick={() => setUnfolded(isOpen ? undefined : words)}
      >
        {children}
      </button>
      {isOpen && <Actions name={panel} words={words} />}
    </div>
  );
}

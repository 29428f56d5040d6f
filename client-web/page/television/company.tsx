// The foot of the television: each PC, and what they are doing.

import type { ComponentChildren } from "preact";
import { Portrait } from "../picture";
import { pcColour } from "../picture/portrait";
import { useStatus } from "../seat/hooks";
import { classes } from "../text/text";

/** With more than these, there is room only for names. */
const MOST_DESCRIBED = 4;

/** `children` are the television's few controls. */
export function Company({ children }: { children: ComponentChildren }) {
  const { pcs = [] } = useStatus();
  const isCrowded = pcs.length > MOST_DESCRIBED;
  return (
    <div class={classes("tv-company", isCrowded && "tv-crowded")}>
      <div class="tv-pcs">
        {pcs.map(({ card, name, doing, awaited, dead, picture, colour }) => (
          <div key={card} class={classes("tv-pc", awaited && "tv-is-awaited")}>
            <Portrait picture={picture} colour={colour} dead={dead} />
            <p>
              <b style={{ color: pcColour(colour) }}>{name}</b>{" "}
              <span class={isCrowded ? "pic-spoken" : "tv-doing"}>{doing}</span>
            </p>
          </div>
        ))}
      </div>
      <div class="tv-controls">{children}</div>
    </div>
  );
}

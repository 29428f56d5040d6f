// The scene, the story and the moves, above the input line. A wide screen has it beside every tab.

import { useRoom } from "../../room/room";
import { NOW } from "../../room/tabs";
import { classes } from "../../text/text";
import { Guide } from "./guide";
import { InputRow, Preview } from "./input";
import { Matters } from "./matters";
import { Moves } from "./moves";
import { Notice } from "./notice";
import { Scene } from "./scene";
import { Story } from "./story";
import "./column.css";

function Dock() {
  const { line, tabs } = useRoom();
  const isStoryInSight = tabs.isStoryInSight.value;
  const isTyping = line.hint.value !== undefined;
  // Putting a phone's keyboard away would move the button from under the finger.
  const keepFocus = (event: MouseEvent) => {
    const pressed =
      event.target instanceof Element && event.target.closest("button, [role=option]");
    if (pressed && document.activeElement?.id === "line") event.preventDefault();
  };
  return (
    <section
      id="dock"
      class={classes(isTyping && "typing")}
      aria-label="Your move"
      onMouseDown={keepFocus}
    >
      {isStoryInSight && !tabs.isWide.value && <Guide />}
      <Notice />
      <Matters />
      {isStoryInSight && <Moves />}
      <Preview />
      <InputRow />
    </section>
  );
}

export function Column() {
  const { seat, tabs } = useRoom();
  const isStoryInSight = tabs.isStoryInSight.value;
  // A wide screen's Now has the scene, large, beside the column.
  const hasScene = tabs.isWide.value !== (tabs.current.value === NOW);
  return (
    <div id="column" class={classes(isStoryInSight && "whole")}>
      {hasScene && <Scene />}
      {isStoryInSight && <Story />}
      {!seat.table.isWatcher.value && <Dock />}
    </div>
  );
}

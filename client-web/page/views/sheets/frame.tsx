// A sheet's frame. It rises from the bottom of a phone, and hangs from the top of a wide screen.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useRoom } from "../../room/room";
import { classes } from "../../text/text";
import { Announcements } from "../parts/announcements";
import { IconButton } from "../parts/icons";
import "./sheet.css";

interface FrameProps {
  title: string;
  /** Drawn before the title. */
  emblem?: ComponentChildren;
  /** `tall` is for one that fills as the hub answers, so that nothing in it moves. */
  look?: "tall" | "poster";
  /** A stray tap beside it must not close it. */
  holdsTyping?: boolean;
  /** It stays in sight under the rest. */
  foot?: ComponentChildren;
  children?: ComponentChildren;
}

export function SheetFrame({ title, emblem, look, holdsTyping, foot, children }: FrameProps) {
  const { sheets } = useRoom();
  const dialog = useRef<HTMLDialogElement>(null);
  const key = useRef(sheets.shown.peek()?.key).current;
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.focus();
    return () => element?.close();
  }, []);
  // Escape and a phone's back gesture close the dialog by themselves.
  const dismiss = () => sheets.shown.peek()?.key === key && sheets.dismiss();
  const onClick = ({ target }: MouseEvent) => {
    if (target === dialog.current && !holdsTyping && look !== "poster") dismiss();
  };
  return (
    <dialog
      id="sheet"
      ref={dialog}
      class={classes(look)}
      aria-labelledby="sheet-title"
      tabIndex={-1}
      onClose={dismiss}
      onClick={onClick}
    >
      <div class="sheet-head">
        {emblem}
        <h2 id="sheet-title">{title}</h2>
        <IconButton icon="close" label="Close" onClick={dismiss} />
      </div>
      <div class="sheet-body" tabIndex={0} role="group" aria-label={title}>
        {children}
      </div>
      {foot && <div class="sheet-foot">{foot}</div>}
      <Announcements sheet={key} />
    </dialog>
  );
}

/** Closes the sheet once what it was about has gone. */
export function useClosingWhen(isGone: boolean) {
  const { sheets } = useRoom();
  useLayoutEffect(() => {
    if (isGone) sheets.close();
  }, [sheets, isGone]);
}

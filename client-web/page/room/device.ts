// Guards against what fingers, clipboards and phones' keyboards do by accident.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PX = 24;
/** These stay where they are, and are pressed in quick succession. */
const STEADY = "#tabs, .steady, [aria-pressed]";

/** The second half of a double tap would land on whatever has taken the button's place. */
function ignoreDoubleTaps() {
  let last: MouseEvent | undefined;
  const isSecond = ({ timeStamp, clientX, clientY }: MouseEvent) =>
    last !== undefined &&
    timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PX;

  const onClick = (event: MouseEvent) => {
    // A key or a screen reader clicks with no count.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    if (isSecond(event)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    if (event.target.closest("button") && !event.target.closest(STEADY)) last = event;
  };
  addEventListener("click", onClick, { capture: true });
  // It would take the focus from the field that the first tap opened.
  addEventListener("mousedown", (event) => isSecond(event) && event.preventDefault());
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
  };
  addEventListener("keydown", onKey, { capture: true });
}

/** A browser can take a line break in a field for Enter, so the lines are joined before it sees them. */
function insertAsOneLine(event: Event, text: string | null | undefined) {
  const field = event.target;
  if (!(field instanceof HTMLInputElement) || !text || !/[\r\n]/.test(text)) return;
  event.preventDefault();
  const lines = text.split(/[\r\n]+/).filter(Boolean);
  field.setRangeText(lines.join(" "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input"));
}

/** iOS lays its keyboard over the page and does not resize it. The styles are told what is left in sight. */
function measureKeyboard() {
  // A pinch also shrinks what is in sight, and must move nothing.
  if (!visualViewport || visualViewport.scale > 1.01) return;
  const { height, offsetTop } = visualViewport;
  const { style, clientHeight } = document.documentElement;
  const below = Math.max(0, Math.floor(clientHeight - height - offsetTop));
  style.setProperty("--hidden-above", `${Math.round(offsetTop)}px`);
  style.setProperty("--hidden-below", `${below}px`);
}

export function guardAgainstSlips() {
  ignoreDoubleTaps();
  addEventListener("paste", (event) =>
    insertAsOneLine(event, event.clipboardData?.getData("text")),
  );
  // A phone's keyboard pastes from its own clipboard as if it were typing.
  addEventListener("beforeinput", (event) => insertAsOneLine(event, event.data));
  visualViewport?.addEventListener("resize", measureKeyboard);
  visualViewport?.addEventListener("scroll", measureKeyboard);
}

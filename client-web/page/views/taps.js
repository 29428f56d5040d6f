// One press does one thing. The second half of a double tap would land on whatever has taken the
// button's place, such as the tab under a form, so the page is deaf to pointers for a moment.

const DEAF_MS = 300;
/** These stay where they are, and are pressed in quick succession. */
const STEADY = "#tabs, .clock, [aria-pressed]";

const { classList } = document.documentElement;
let timer = 0;

addEventListener(
  "click",
  (event) => {
    const pressed = event.target instanceof Element && event.target.closest("button");
    if (!pressed) return;
    if (pressed.getAttribute("aria-disabled") === "true") {
      event.preventDefault();
      return event.stopPropagation();
    }
    // A key or a screen reader clicks with no count.
    if (event.detail === 0 || pressed.closest(STEADY)) return;
    classList.add("deaf");
    clearTimeout(timer);
    timer = setTimeout(() => classList.remove("deaf"), DEAF_MS);
  },
  { capture: true },
);
// It would take the focus from the field that the first tap opened.
addEventListener("mousedown", (event) => classList.contains("deaf") && event.preventDefault());
addEventListener(
  "keydown",
  (event) => event.key === "Enter" && event.repeat && event.preventDefault(),
  { capture: true },
);

// A paste never sends. A browser can take a line break that is put into a field for Enter, so the
// lines are joined before it sees them.

/** @param {Event} event @param {string | null | undefined} text */
function insertAsOneLine(event, text) {
  const field = event.target;
  if (!(field instanceof HTMLInputElement) || !text || !/[\r\n]/.test(text)) return;
  event.preventDefault();
  const lines = text.split(/[\r\n]+/).filter(Boolean);
  field.setRangeText(lines.join(" "), field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  field.dispatchEvent(new Event("input"));
}

addEventListener("paste", (event) => insertAsOneLine(event, event.clipboardData?.getData("text")));
// A phone's keyboard pastes from its own clipboard as if it were typing.
addEventListener("beforeinput", (event) => insertAsOneLine(event, event.data));

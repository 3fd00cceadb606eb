// Keys that are pressed while the page waits for the server are kept, and pressed again in order once it is ready.
// Otherwise W, 1, 2, Enter could lose its 1, and the letters of a name could act as shortcuts.

import { within } from "./page.js";

const kept = [];
let waits = 0;

function tab(by) {
  const stops = within(document, "#panel :is(input, select, button, summary)");
  const usable = stops.filter((stop) => stop.tabIndex >= 0 && stop.offsetParent && !stop.matches(":disabled"));
  usable[usable.indexOf(document.activeElement) + by]?.focus();
}

// A browser does nothing of its own for a key that a script presses.
function press({ key, shiftKey }) {
  const field = document.activeElement;
  if (!field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }))) return;
  if (key === "Tab") tab(shiftKey ? -1 : 1);
  else if (!field.matches("#panel :is(input, select)")) return;
  else if (key === "Enter") [...field.form.elements].find(({ type }) => type === "submit")?.click();
  else if (key === "Backspace") document.execCommand("delete");
  else if (key.length > 1 || !document.execCommand("insertText", false, key)) kept.length = 0; // the rest relied on it
}

/** Keeps keys until `job` is done. If it gives false, they were meant for something that did not happen, and go. */
export async function holdingKeys(job) {
  waits++;
  try {
    if ((await job) === false) kept.length = 0;
  } finally {
    waits--;
  }
  while (kept.length && !waits) press(kept.shift());
}

addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape") kept.length = 0;
    const browsers = event.ctrlKey || event.metaKey || event.altKey || /^(Escape|Shift|CapsLock|F\d+)$/.test(event.key);
    if (!waits || browsers) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) kept.push(event);
  },
  { capture: true },
);

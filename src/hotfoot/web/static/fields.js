// The buttons and boxes beside a number field.

import { shownIn } from "./edits.js";

function set(input, value) {
  input.value = Math.min(Number(input.max), Math.max(Number(input.min), value));
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// Phone keypads have no minus key. ± flips the number, or if there is none yet, the one about to be typed.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step], [data-flip]");
  if (!button) return;
  const input = button.parentElement.querySelector("input");
  if (button.dataset.step) {
    button.parentElement.querySelector("[data-flip]")?.removeAttribute("aria-pressed");
    set(input, Number(shownIn(input)) + Number(button.dataset.step));
  } else if (Number(input.value)) {
    set(input, -Number(input.value));
  } else {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
    input.value = "";
    input.focus();
  }
});

document.addEventListener(
  "input",
  ({ target }) => {
    const flip = target.parentElement.querySelector("[data-flip][aria-pressed=true]");
    if (flip && Number(target.value)) {
      flip.removeAttribute("aria-pressed");
      target.value = -Math.abs(Number(target.value));
    }
    // A number and its "roll it" box exclude each other.
    for (const other of target.form?.elements ?? []) {
      if (other === target || other.name !== target.name) continue;
      if ("instead" in other.dataset) other.checked = false;
      if ("instead" in target.dataset) other.value = "";
    }
  },
  { capture: true },
);

// A section at the foot of a panel would otherwise open out of sight.
document.addEventListener("click", ({ target }) => {
  const section = target.closest(".fields summary")?.parentElement;
  if (section && !section.open) setTimeout(() => section.scrollIntoView({ block: "nearest" }));
});

// Number fields, and reading a form as JSON.

import { isChanged, shownIn } from "./edits.js";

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

/**
 * The form's `data-command` plus its fields. `a.b` names a key inside `a`. An empty field is left out, unless it was
 * emptied in an edit: then it saves the number that it shows.
 */
export function commandOf(form) {
  const command = JSON.parse(form.dataset.command ?? "{}");
  for (const field of form.elements) {
    const edit = "changedOnly" in field.dataset;
    if (!field.name || field.matches(":disabled") || (edit && !isChanged(field))) continue;
    const written = edit && field.type === "number" ? shownIn(field) : field.value;
    const flag = field.type === "checkbox" && !field.hasAttribute("value");
    const unticked = ["checkbox", "radio"].includes(field.type) && !field.checked;
    if (!flag && (unticked || written === "")) continue;
    let value = flag ? field.checked : written;
    if (field.type === "number" || "json" in field.dataset) value = field.type === "number" ? Number(value) : JSON.parse(value);
    const path = field.name.split(".");
    const key = path.pop();
    const holder = path.reduce((outer, name) => (outer[name] ??= {}), command);
    holder[key] = "list" in field.dataset ? [...(holder[key] ?? []), value] : value;
  }
  return command;
}

// Number fields, and reading a form as JSON.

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
    set(input, Number(input.value) + Number(button.dataset.step));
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

function changed(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.tagName === "SELECT") return !field.selectedOptions[0]?.defaultSelected;
  return field.value !== field.defaultValue;
}

/** The form's `data-command` plus its fields. An empty field is left out; `a.b` names a key inside `a`. */
export function commandOf(form) {
  const command = JSON.parse(form.dataset.command ?? "{}");
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled") || ("changedOnly" in field.dataset && !changed(field))) continue;
    const flag = field.type === "checkbox" && !field.hasAttribute("value");
    const unticked = ["checkbox", "radio"].includes(field.type) && !field.checked;
    if (!flag && (unticked || field.value === "")) continue;
    let value = flag ? field.checked : field.value;
    if (field.type === "number" || "json" in field.dataset) value = field.type === "number" ? Number(value) : JSON.parse(value);
    const path = field.name.split(".");
    const key = path.pop();
    const holder = path.reduce((outer, name) => (outer[name] ??= {}), command);
    holder[key] = "list" in field.dataset ? [...(holder[key] ?? []), value] : value;
  }
  return command;
}

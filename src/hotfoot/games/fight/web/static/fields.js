// The fields of a fight's panels that depend on each other.

import { within } from "/static/page.js";

const usualOf = (select) => JSON.parse(select.selectedOptions[0].dataset.usual ?? "{}");

function show(fieldset, shown) {
  fieldset.hidden = fieldset.disabled = !shown;
  const first = fieldset.querySelector("[type=radio]");
  if (shown && first && !fieldset.querySelector(":checked")) first.checked = true;
}

function showWhatApplies(form) {
  for (const fieldset of within(form, "[data-when]")) {
    const values = new FormData(form); // read afresh, since an outer group may just have been enabled
    const wanted = JSON.parse(fieldset.dataset.is);
    show(fieldset, values.getAll(fieldset.dataset.when).some((value) => wanted.includes(value)));
  }
}

function pickModel(select) {
  const [usual, group] = [usualOf(select), select.closest("details")];
  for (const input of within(group, ".thirds input")) input.value = usual[input.name.split(".").pop()] ?? "";
  group.querySelector("[data-on-foot]").disabled = select.value !== "none";
  for (const input of within(group, "[name$=_points]")) input.value = usual[input.name] ?? 0; // a new vehicle has none
  show(group.querySelector("[data-driving]"), "name" in usual);
}

// The last foe comes ticked. Whoever taps them from habit means to attack them, not to pick nobody.
document.addEventListener("click", ({ target }) => {
  if (target.matches(".targets [type=checkbox][checked]") && !target.closest(".targets").querySelector(":checked")) {
    target.checked = true;
  }
});

// In the capture phase, so that the form is whole before its odds are asked for.
document.addEventListener(
  "input",
  ({ target }) => {
    if (!target.form) return;
    showWhatApplies(target.form);
    if ("templates" in target.dataset) {
      for (const [key, usual] of Object.entries(usualOf(target))) {
        target.form.elements[`combatant.${key}`]?.setAttribute("placeholder", usual);
      }
    }
    if ("model" in target.dataset) pickModel(target);
  },
  { capture: true },
);

// The fields of a fight's panels that depend on each other, or that make up one value together.

import { within } from "/static/page.js";

const usualOf = (select) => JSON.parse(select.selectedOptions[0].dataset.usual ?? "{}");

function show(fieldset, shown) {
  fieldset.hidden = fieldset.disabled = !shown;
  const first = fieldset.querySelector("[type=radio]");
  if (shown && first && !fieldset.querySelector(":checked")) first.checked = true;
}

function showWhatApplies(form) {
  const values = new FormData(form);
  for (const fieldset of within(form, "[data-when]")) {
    const wanted = JSON.parse(fieldset.dataset.is);
    show(fieldset, values.getAll(fieldset.dataset.when).some((value) => wanted.includes(value)));
  }
}

function partsOf(row) {
  const filled = within(row, "[data-part]").filter((input) => input.value.trim());
  return Object.fromEntries(filled.map(({ dataset, type, value }) => [dataset.part, type === "number" ? Number(value) : value]));
}

const namedRows = (group) => within(group, "[data-row]").map(partsOf).filter((row) => row.name);

// What is not a number goes to the server as it was typed, to be refused in words.
const GATHER = {
  weapons: namedRows,
  skills: (group) => Object.fromEntries(namedRows(group).map(({ name, value }) => [name, value ?? ""])),
  vehicle(group) {
    const model = group.querySelector("[data-model]").value;
    return model && model !== "none" ? partsOf(group.querySelector("[data-row]")) : model || undefined;
  },
  swerves(group) {
    const words = group.querySelector("input").value.replaceAll(/[−–]/g, "-").match(/[^\s,;]+/g);
    return words?.map((word) => (/^[+-]?\d+$/.test(word) ? Number(word) : word));
  },
};

function keepARowFree(group) {
  const last = within(group, ".row").at(-1);
  if (!last?.querySelector("input").value) return;
  const row = last.cloneNode(true);
  for (const input of row.children) input.value = "";
  last.after(row);
}

function pickModel(select, group) {
  const usual = usualOf(select);
  for (const input of within(group, "[data-part]")) input.value = usual[input.dataset.part] ?? "";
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
    const group = target.closest("[data-gather]");
    if (!group) return;
    if ("model" in target.dataset) pickModel(target, group);
    keepARowFree(group);
    group.querySelector("[type=hidden]").value = JSON.stringify(GATHER[group.dataset.gather](group)) ?? "";
  },
  { capture: true },
);

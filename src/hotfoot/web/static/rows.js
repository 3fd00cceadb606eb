// Adding, copying and removing the rows of a form.

import { OWNER, fieldOf, own } from "./forms.js";

/** Shows the fields that the row's type has, each with that type's usual number. `data-locked` names some to disable. */
export function fit(row) {
  const type = row.dataset.mode ?? fieldOf(row, "type")?.value;
  for (const cell of own(row, "[data-only]")) {
    cell.hidden = !cell.dataset.only.split(" ").includes(type);
    cell.querySelector("input, select").disabled = cell.hidden;
  }
  const usual = JSON.parse(own(row, "[data-usual]")[0]?.dataset.usual ?? "{}")[type] ?? {};
  for (const [name, value] of Object.entries(usual)) fieldOf(row, name).placeholder = value;
  const locked = row.dataset.locked?.split(" ") ?? [];
  for (const field of own(row, "[name]")) field.disabled ||= locked.includes(field.name);
}

function freeName(list, name) {
  const taken = new Set([...list.querySelectorAll(":scope > [data-row]")].map((row) => fieldOf(row, "name").value));
  // A name that a button or Duplicate makes up must not be taken for a roster character's.
  if (list.closest("#others")) for (const known of document.querySelectorAll("#from-roster bdi")) taken.add(known.textContent);
  const stem = name.replace(/ \d+$/, "");
  let free = name;
  for (let copy = 2; name && taken.has(free); copy++) free = `${stem} ${copy}`;
  return free;
}

function place(row, list, before) {
  const name = fieldOf(row, "name");
  if (name) name.value = freeName(list, name.value);
  list.insertBefore(row, before);
  fit(row);
  (name ?? row.querySelector("select")).focus();
  name?.select();
}

/** Adds a row from the list's template, with these values in its fields. */
export function addRow(list, values) {
  const template = list.querySelector(":scope > template");
  const row = document.importNode(template.content.firstElementChild, true);
  for (const [name, value] of Object.entries(values)) {
    const field = fieldOf(row, name);
    field[field.type === "checkbox" ? "checked" : "value"] = value;
  }
  place(row, list, template);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add], [data-copy], [data-remove]");
  if (!button) return;
  const list = button.closest("[data-rows]");
  if ("add" in button.dataset) {
    addRow(list, JSON.parse(button.dataset.add || "{}"));
  } else if ("copy" in button.dataset) {
    const row = button.closest("[data-row]");
    const copy = row.cloneNode(true);
    const chosen = [...row.querySelectorAll("select")].map((select) => select.value); // cloning forgets these
    copy.querySelectorAll("select").forEach((select, index) => (select.value = chosen[index]));
    for (const field of copy.querySelectorAll("[data-not-copied]")) field.value = "";
    place(copy, list, row.nextSibling);
  } else {
    button.closest("[data-row]").remove();
    list.querySelector(":scope > button, :scope > :not([data-row]) > button").focus();
  }
  list.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => target.name === "type" && fit(target.closest(OWNER)), { capture: true });
document.querySelectorAll("[data-row], form[data-locked]").forEach(fit);

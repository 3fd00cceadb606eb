// Forms made of rows: adding, copying and removing them, and reading the whole as JSON.

import { isChanged, isTouched, shownIn } from "./edits.js";

const OWNER = "[data-row], form";

function own(root, selector) {
  return [...root.querySelectorAll(selector)].filter((element) => element.parentElement.closest(OWNER) === root);
}

export function fieldOf(row, name) {
  return own(row, "[name]").find((field) => field.name === name);
}

function counts(row) {
  if ("needsName" in row.dataset) return Boolean(fieldOf(row, "name").value.trim());
  return own(row, "[data-include]").every((box) => box.checked);
}

export function rowsOf(root, key) {
  const lists = own(root, "[data-rows]").filter((list) => list.dataset.rows === key);
  return lists.flatMap((list) => [...list.querySelectorAll(":scope > [data-row]")]).filter(counts);
}

function valueOf(field) {
  if (field.type !== "checkbox") return field.value.trim() ? (field.type === "number" ? Number(field.value) : field.value) : undefined;
  if (!field.hasAttribute("value")) return field.checked;
  return field.checked ? JSON.parse(field.value) : undefined;
}

/** An empty field is left out; `a.b` names a key inside `a`. */
export function valuesOf(root) {
  const values = {};
  for (const { dataset } of own(root, "[data-rows]")) {
    const rows = rowsOf(root, dataset.rows).map(valuesOf);
    values[dataset.rows] = "byName" in dataset ? Object.fromEntries(rows.map((row) => [row.name, row.value ?? null])) : rows;
  }
  for (const field of own(root, "input[name]:enabled, select[name]:enabled")) {
    const [key, inner] = field.name.split(".");
    const value = valueOf(field);
    if (value !== undefined) values[key] = inner ? { ...values[key], [inner]: value } : value;
  }
  return values;
}

/** Only what the user has changed. An emptied number saves the one that it shows, or else null. */
export function changesOf(form) {
  const values = valuesOf(form);
  const lists = own(form, "[data-rows]").filter(isTouched).map(({ dataset }) => [dataset.rows, values[dataset.rows]]);
  const fields = own(form, "input[name]:enabled, select[name]:enabled").filter(isChanged);
  const emptied = (field) => (shownIn(field) ? Number(shownIn(field)) : null);
  return Object.fromEntries([...lists, ...fields.map((field) => [field.name, values[field.name] ?? emptied(field)])]);
}

/** Shows the fields that the row's type has, each with that type's usual number. */
export function fit(row) {
  const type = row.dataset.mode ?? fieldOf(row, "type")?.value;
  for (const cell of own(row, "[data-only]")) {
    cell.hidden = !cell.dataset.only.split(" ").includes(type);
    cell.querySelector("input, select").disabled = cell.hidden;
  }
  const usual = JSON.parse(own(row, "[data-usual]")[0]?.dataset.usual ?? "{}")[type] ?? {};
  for (const [name, value] of Object.entries(usual)) fieldOf(row, name).placeholder = value;
}

function freeName(list, name) {
  const taken = new Set([...list.querySelectorAll(":scope > [data-row]")].map((row) => fieldOf(row, "name").value));
  const stem = name.replace(/ \d+$/, "");
  let free = name;
  for (let copy = 2; name && taken.has(free); copy++) free = `${stem} ${copy}`;
  return free;
}

function place(row, list, before) {
  const name = fieldOf(row, "name");
  name.value = freeName(list, name.value);
  list.insertBefore(row, before);
  fit(row);
  name.focus();
  name.select();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-add], [data-copy], [data-remove]");
  if (!button) return;
  const list = button.closest("[data-rows]");
  if ("add" in button.dataset) {
    const template = list.querySelector(":scope > template");
    const row = document.importNode(template.content.firstElementChild, true);
    for (const [name, value] of Object.entries(JSON.parse(button.dataset.add || "{}"))) {
      const field = fieldOf(row, name);
      field[field.type === "checkbox" ? "checked" : "value"] = value;
    }
    place(row, list, template);
  } else if ("copy" in button.dataset) {
    const row = button.closest("[data-row]");
    const copy = row.cloneNode(true);
    const chosen = [...row.querySelectorAll("select")].map((select) => select.value); // cloning forgets these
    copy.querySelectorAll("select").forEach((select, index) => (select.value = chosen[index]));
    place(copy, list, row.nextSibling);
  } else {
    button.closest("[data-row]").remove();
    list.querySelector(":scope > [data-add], :scope > * > [data-add]").focus();
  }
  list.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("change", ({ target }) => target.name === "type" && fit(target.closest(OWNER)));
document.querySelectorAll("[data-row]").forEach(fit);

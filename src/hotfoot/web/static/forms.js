// Reading a form as JSON. Every form is marked up in the same way:
//
//   data-command        on the form: the JSON that its fields are added to
//   data-rest           on a form or a row: JSON whose keys are sent as they are, if no field stands for them. Unticking
//                       a `data-keeps-rest` box drops them
//   name="a.b"          the key `b` inside `a`. A field that is blank, unticked or disabled is left out
//   a checkbox          is true or false, unless it has a `value`
//   data-json           the field's value is JSON
//   data-list           fields of one name make a list
//   data-numbers        the field's text is a list of numbers
//   data-percentile     a number field in which 00 is 100
//   data-rows="a.b"     a list with an object for each `data-row` in it. With `data-by-name`, each row's `name` is a
//                       key for its `value`. A row with `data-needs-name` counts only if it has one, and a row with a
//                       `data-include` box counts only if that is ticked
//   data-changed-only   on a field or around it: the field is sent only if the user changed it
//   data-label          what a refusal calls a list

import { isChanged, isTouched, shownIn } from "./edits.js";
import { within } from "./page.js";

export const OWNER = "[data-row], form";

/** What matches `selector` in a form or a row, leaving out the rows inside it. */
export function own(root, selector) {
  return within(root, selector).filter((element) => element.parentElement.closest(OWNER) === root);
}

export const fieldsOf = (root) => own(root, ":is(input, select, textarea):enabled").filter((field) => field.name);
export const listsOf = (root) => own(root, "[data-rows]");

export const fieldOf = (row, name) => own(row, "[name]").find((field) => field.name === name);
export const nameOf = (row) => (fieldOf(row, "name")?.value ?? row.querySelector("bdi").textContent).trim();

function counts(row) {
  if ("needsName" in row.dataset) return Boolean(nameOf(row));
  return own(row, "[data-include]").every((box) => box.checked);
}

/** The rows that count, from every list that has this key. */
export function rowsOf(root, key) {
  const lists = listsOf(root).filter((list) => list.dataset.rows === key);
  return lists.flatMap((list) => within(list, ":scope > [data-row]")).filter(counts);
}

// A word that is not a number is sent as it was typed, so that the server's refusal can quote it.
function numbersIn(text) {
  const words = text.replaceAll(/[−–]/g, "-").match(/[^\s,;]+/g);
  return words?.map((word) => (/^[+-]?\d+$/.test(word) ? Number(word) : word));
}

function valueOf(field) {
  const { type, value, dataset } = field;
  if (type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  if (["checkbox", "radio"].includes(type) && !field.checked) return undefined;
  // Spaces in a required field pass the browser's check, so they are sent for the server to refuse.
  if (!(field.required ? value : value.trim())) return undefined;
  if ("numbers" in dataset) return numbersIn(value);
  if ("json" in dataset) return JSON.parse(value);
  if ("percentile" in dataset && /^0{2,3}$/.test(value)) return 100;
  return type === "number" ? Number(value) : value;
}

/** A field that an edit has emptied saves the number that it shows in grey, or else null. */
function changeIn(field) {
  if (!isChanged(field)) return undefined;
  return valueOf(field) ?? (field.type === "number" && shownIn(field) ? Number(shownIn(field)) : null);
}

/** A `data-whole` group is saved as one value, so a change anywhere in it sends all of it. */
function isUnchanged(part) {
  return part.closest("[data-changed-only]") && !isTouched(part.closest("[data-whole]"));
}

function sentBy(field) {
  const alone = field.closest("[data-whole]") ? field.matches("[data-changed-only]") : field.closest("[data-changed-only]");
  if (alone) return changeIn(field);
  return isUnchanged(field) ? undefined : valueOf(field);
}

function put(values, name, value, append = false) {
  const path = name.split(".");
  const key = path.pop();
  const holder = path.reduce((outer, inner) => (outer[inner] ??= {}), values);
  holder[key] = append ? [...(holder[key] ?? []), value] : value;
}

function restOf(root) {
  if (own(root, "[data-keeps-rest]").some((box) => !box.checked)) return {};
  const rest = JSON.parse(root.dataset.rest ?? "{}");
  for (const { name, dataset } of own(root, "[name], [data-rows]")) {
    for (const key of (dataset.standsFor ?? dataset.rows ?? name).split(" ")) delete rest[key.split(".")[0]];
  }
  return rest;
}

/** What a form, or one of its rows, sends. */
export function valuesOf(root) {
  const values = { ...restOf(root), ...JSON.parse(root.dataset.command ?? "{}") };
  for (const { dataset } of listsOf(root).filter((list) => !isUnchanged(list))) {
    const rows = rowsOf(root, dataset.rows).map(valuesOf);
    put(values, dataset.rows, "byName" in dataset ? Object.fromEntries(rows.map((row) => [row.name, row.value ?? null])) : rows);
  }
  for (const field of fieldsOf(root)) {
    const value = sentBy(field);
    if (value !== undefined) put(values, field.name, value, "list" in field.dataset);
  }
  return values;
}

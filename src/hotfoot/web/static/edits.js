// Forms that edit what play may change while they are open (`data-edits`). They follow the server's numbers, so that
// saving never puts an old one back.

import { notify } from "./page.js";

const typed = new WeakSet(); // fields that hold a number of the user's own, as opposed to one stepped up or down
const overtaken = new WeakMap(); // for such a field, what it was before play changed it
let asked = 0;

const isBox = (field) => field.type === "checkbox";
const isOwn = (field) => field.name && field.type !== "hidden" && !field.closest("[data-row]");
const valueIn = (field) => (isBox(field) ? field.checked : field.value);

function savedIn(field) {
  if (field.tagName !== "SELECT") return isBox(field) ? field.defaultChecked : field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
}

export const isChanged = (field) => valueIn(field) !== savedIn(field);

/** What an emptied number field stands for: the number that it then shows in grey, if there is one. */
export const shownIn = (field) => field.value || (/^-?\d+$/.test(field.placeholder) ? field.placeholder : "");

function setSaved(field, saved) {
  if (field.tagName !== "SELECT") return void (field[isBox(field) ? "defaultChecked" : "defaultValue"] = saved);
  for (const option of field.options) option.defaultSelected = option.value === saved;
}

function follow(field, now) {
  const [before, value] = [savedIn(field), valueIn(field)];
  if (now === before) return;
  const untouched = value === before && !typed.has(field);
  const selected = field === document.activeElement && untouched;
  let next = untouched ? now : value;
  if (!untouched && field.type === "number") {
    if (!typed.has(field)) next = Math.min(field.max, Math.max(field.min, Number(now) + (value - before)));
    else if (!overtaken.has(field)) overtaken.set(field, before);
  }
  setSaved(field, now);
  if (String(next) !== String(valueIn(field))) field[isBox(field) ? "checked" : "value"] = next;
  if (selected && field.type === "number") field.select();
}

/** Brings the forms of a panel, which came from `data-source`, up to date. What the user has typed stays. */
export async function catchUp(panel) {
  const forms = [...panel.querySelectorAll("form[data-edits]")];
  if (!panel.open || !forms.length) return;
  const turn = ++asked;
  const reply = await fetch(panel.dataset.source).catch(() => undefined);
  if (!reply?.ok) return;
  const twins = new DOMParser().parseFromString(await reply.text(), "text/html").querySelectorAll("form[data-edits]");
  forms.forEach((form, place) => {
    if (!twins[place] || turn < Number(form.dataset.caughtUp ?? 0)) return; // a later reply has come first
    Object.assign(form.dataset, { caughtUp: turn, seq: twins[place].dataset.seq ?? "" });
    const fresh = [...twins[place].elements].filter(isOwn);
    for (const field of [...form.elements].filter(isOwn)) {
      const twin = fresh.find(({ name }) => name === field.name);
      if (twin) follow(field, savedIn(twin));
    }
  });
}

/** False, once, if play has changed a number that the user typed over. Saving again then overwrites it knowingly. */
export async function maySave(form) {
  if (!("edits" in form.dataset)) return true;
  await catchUp(form.closest("dialog"));
  const field = [...form.elements].find((each) => overtaken.has(each) && isChanged(each));
  if (!field) return form.isConnected;
  const label = field.labels[0].textContent.trim();
  notify(`${label} went from ${overtaken.get(field)} to ${savedIn(field)} meanwhile. Save again to make it ${shownIn(field)}.`);
  overtaken.delete(field);
  field.focus();
  return false;
}

document.addEventListener("input", ({ target, inputType }) => inputType && typed.add(target));

// A number is nearly always replaced whole, so typing must not add digits to the old one.
document.addEventListener("focusin", ({ target }) => target.matches("input[type=number]") && target.select());

// Forms that edit what play may change while they are open (`data-edits`). They follow the server's numbers, so that
// saving never puts an old one back. A group of fields that is saved as one value, such as a list of weapons, is
// marked with its name in `data-whole`.

import { morph } from "./morph.js";
import { localDates, notify, within } from "./page.js";

const typed = new WeakSet(); // fields that hold a number of the user's own, as opposed to one stepped up or down
const touched = new WeakSet(); // groups in which the user has changed something
const overtaken = new WeakMap(); // for such a field or group, what it was before play changed it
let served; // the open panel, as the server last sent it
let asked = 0;

const isBox = (field) => field.type === "checkbox";
const isOwn = (field) => field.name && !field.closest("[data-whole]");
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const valueIn = (field) => (isBox(field) ? field.checked : field.value);

function savedIn(field) {
  if (field.tagName !== "SELECT") return isBox(field) ? field.defaultChecked : field.defaultValue;
  return (field.querySelector("[selected]") ?? field.options[0])?.value ?? "";
}

export const isTouched = (group) => touched.has(group);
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

function followForm(form, before, now) {
  form.dataset.seq = now.dataset.seq ?? "";
  const fresh = [...now.elements].filter(isOwn);
  for (const field of [...form.elements].filter(isOwn)) {
    const twin = fresh.find(({ name }) => name === field.name);
    if (twin) follow(field, savedIn(twin));
  }
  const [was, is] = [before, now].map((each) => within(each, "[data-whole]"));
  within(form, "[data-whole]").forEach((group, place) => {
    if (was[place].isEqualNode(is[place])) return;
    if (touched.has(group)) overtaken.set(group, was[place]);
    else morph(group, is[place].innerHTML);
  });
}

/** Puts `html` in a panel, and remembers the `source` at which a newer copy can be had. */
export function fill(panel, html, source) {
  panel.innerHTML = html;
  localDates(panel);
  served = { source, page: parse(html), turn: asked };
}

/** Brings the forms of an open panel up to date. What the user has typed stays. */
export async function catchUp(panel) {
  const forms = within(panel, "form[data-edits]");
  if (!panel.open || !forms.length) return;
  const [mine, turn] = [served, ++asked];
  const reply = await fetch(mine.source).catch(() => undefined);
  const html = await reply?.text().catch(() => undefined);
  if (!html || mine !== served || turn < mine.turn) return; // another panel, or a later reply, has come since
  const [before, now] = [mine.page, parse(html)].map((page) => within(page, "form[data-edits]"));
  if (!reply.ok || now.length !== forms.length) {
    for (const form of forms) form.dataset.seq = ""; // what it edits has gone, and saving will be refused with the reason
    return;
  }
  forms.forEach((form, place) => followForm(form, before[place], now[place]));
  Object.assign(mine, { page: now[0].ownerDocument, turn });
}

function warningFor(part) {
  if (part.dataset.whole) return `${part.dataset.whole} changed meanwhile. Save again to replace that with yours.`;
  const label = part.labels[0].textContent.trim();
  return `${label} went from ${overtaken.get(part)} to ${savedIn(part)} meanwhile. Save again to make it ${shownIn(part)}.`;
}

/** False, once, if play has changed something that the user changed too. Saving again then overwrites it knowingly. */
export async function maySave(form) {
  if (!("edits" in form.dataset)) return true;
  await catchUp(form.closest("dialog"));
  const parts = within(form, "[data-whole], input").filter((part) => overtaken.has(part));
  const clashes = parts.filter((part) => part.dataset.whole || isChanged(part));
  if (!clashes.length) return form.isConnected;
  notify(clashes.map(warningFor).join(" "));
  for (const part of clashes) overtaken.delete(part);
  return false;
}

document.addEventListener("input", ({ target, inputType }) => {
  if (inputType) typed.add(target);
  if (target.closest("[data-whole]")) touched.add(target.closest("[data-whole]"));
});

// A number is nearly always replaced whole, so typing must not add digits to the old one.
document.addEventListener("focusin", ({ target }) => target.matches("input[type=number]") && target.select());
document.addEventListener("mousedown", (event) => {
  const field = event.target;
  if (field !== document.activeElement || field.type !== "number" || typed.has(field)) return;
  event.preventDefault();
  field.select();
});

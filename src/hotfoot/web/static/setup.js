// The form for an encounter: choosing its campaign, and not losing what was typed.

import { isLeaving } from "./calls.js";
import { isChanged } from "./edits.js";
import { fieldOf, nameOf } from "./forms.js";
import { UNREACHABLE, notify, within } from "./page.js";
import { fit } from "./rows.js";

const form = document.getElementById("setup");
const pick = form.querySelector("[data-campaign-pick]");
let unsaved = false;
let shown = pick?.value;

const typedRows = () => within(form, ".person");
const rosterRows = () => within(form, "#from-roster [data-row]");

// Somebody whose name is typed is the roster's character of that name, so ticking them too would bring them twice.
function untickTyped() {
  const typed = typedRows().map((row) => nameOf(row).toLowerCase());
  for (const row of rosterRows()) {
    const box = row.querySelector("[data-include]");
    if (!box.checked || !typed.includes(nameOf(row).toLowerCase()) || !isSameSide(row)) continue;
    box.checked = false;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    notify(`${nameOf(row)} is on the roster, and comes with their own wounds.`);
  }
}

// A foe who is given a hero's name is somebody else.
function isSameSide(member) {
  const row = typedRows().find((each) => nameOf(each).toLowerCase() === nameOf(member).toLowerCase());
  const types = member.dataset.types?.split(" ");
  return !types || types.includes(fieldOf(row, "type").value);
}

async function choose() {
  const wanted = pick.value;
  const address = wanted ? `?${new URLSearchParams({ campaign: wanted })}` : location.pathname;
  const reply = await fetch(address).catch(() => undefined);
  const html = reply?.ok && (await reply.text());
  if (wanted !== pick.value) return;
  if (!html) {
    pick.value = shown;
    return notify(UNREACHABLE.message);
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const old of within(document, "[data-of-campaign]")) old.replaceWith(document.importNode(page.getElementById(old.id), true));
  form.dataset.rest = page.getElementById("setup").dataset.rest;
  for (const field of within(form, ":scope > .cells select[name]").filter((each) => !isChanged(each))) {
    const usual = page.querySelector(`select[name="${field.name}"]`).value;
    for (const option of field.options) option.defaultSelected = option.selected = option.value === usual;
  }
  const [first] = typedRows();
  if (rosterRows().length && first && !nameOf(first) && !within(first, "input, select").some(isChanged)) first.remove();
  rosterRows().forEach(fit);
  untickTyped();
  history.replaceState(null, "", address);
  shown = wanted;
  pick.dispatchEvent(new Event("input", { bubbles: true }));
}

form.addEventListener("change", ({ target }) => {
  if (target === pick) choose();
  else if (target.closest(".person") && ["name", "type"].includes(target.name)) untickTyped();
});

// Four heroes take a while to type, so leaving a half-filled form asks first.
form.addEventListener("input", ({ target }) => (unsaved ||= target !== pick));
addEventListener("beforeunload", (event) => {
  if (!unsaved || isLeaving()) return;
  event.preventDefault();
  event.returnValue = true; // what Chrome needs before version 119
});

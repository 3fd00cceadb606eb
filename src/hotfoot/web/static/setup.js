// The form for an encounter: choosing its campaign, and recognising its characters.

import { isChanged } from "./edits.js";
import { fieldOf, nameOf } from "./forms.js";
import { UNREACHABLE, notify, within } from "./page.js";
import { fit } from "./rows.js";

const form = document.getElementById("setup");
const pick = form.querySelector("[data-campaign-pick]");
let shown = pick?.value;
const left = new Map(); // each campaign's part of the form, as it was when another was chosen

const typedRows = () => within(form, ".person");
const rosterRows = () => within(form, "#from-roster [data-row]");

const isCalled = (row, name) => nameOf(row).toLowerCase() === name.toLowerCase();

// A foe who is given a hero's name is somebody else.
const mayBe = (member, row) => member.dataset.types?.split(" ").includes(fieldOf(row, "type").value) ?? true;

function tick(member, ticked) {
  member.querySelector("[data-include]").checked = ticked;
  member.toggleAttribute("data-typed", !ticked);
  form.dispatchEvent(new Event("input"));
}

// A row with a roster character's name is that character. It says so, and their tick goes, so that they come once.
function recognise() {
  const members = new Set();
  for (const row of typedRows()) {
    const member = rosterRows().find((each) => !members.has(each) && isCalled(each, nameOf(row)) && mayBe(each, row));
    members.add(member);
    const note = row.querySelector(".recognised");
    note.hidden = !member;
    note.textContent = member ? `This is the roster's ${nameOf(member)}: ${member.querySelector("small").textContent}` : "";
  }
  for (const member of rosterRows()) {
    if (members.has(member) && member.querySelector("[data-include]").checked) tick(member, false);
    else if (!members.has(member) && "typed" in member.dataset) tick(member, true);
  }
}

async function choose() {
  const wanted = pick.value;
  const address = wanted ? `?${new URLSearchParams({ campaign: wanted })}` : location.pathname;
  const reply = await fetch(address).catch(() => undefined);
  const html = reply?.ok && (await reply.text());
  if (wanted !== pick.value || wanted === shown) return;
  if (!html) {
    pick.value = shown;
    return notify(UNREACHABLE.message);
  }
  const page = new DOMParser().parseFromString(html, "text/html");
  left.set(shown, within(document, "[data-of-campaign]"));
  left.get(shown).forEach((old, place) => {
    old.replaceWith(left.get(wanted)?.[place] ?? document.importNode(page.getElementById(old.id), true));
  });
  form.dataset.rest = page.getElementById("setup").dataset.rest;
  for (const field of within(form, ":scope > .cells select[name]").filter((each) => !isChanged(each))) {
    const usual = page.querySelector(`select[name="${field.name}"]`).value;
    for (const option of field.options) option.defaultSelected = option.selected = option.value === usual;
  }
  const [first] = typedRows();
  if (rosterRows().length && first && !nameOf(first) && !within(first, "input, select").some(isChanged)) first.remove();
  rosterRows().forEach(fit);
  recognise();
  history.replaceState(null, "", address);
  shown = wanted;
  pick.dispatchEvent(new Event("input", { bubbles: true }));
}

pick?.addEventListener("change", choose);
form.addEventListener("input", ({ target }) => target.closest("#others") && recognise());
recognise();

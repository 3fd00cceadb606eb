// The dialog in which a schtick is written, or a schtick or a weapon is taken from the library. It only fills in the
// sheet's form underneath, which is then saved as usual.

import { shownIn } from "/static/edits.js";
import { OWNER, fieldOf, nameOf, own, rowsOf, valuesOf } from "/static/forms.js";
import { explain, markRefusal, showRefusal } from "/static/refusals.js";
import { line, notify, post, within } from "/static/page.js";
import { addRow, fit } from "/static/rows.js";
import { ignoreSecondTaps } from "/static/taps.js";

const writer = Object.assign(document.createElement("dialog"), { id: "writer" });
writer.setAttribute("aria-labelledby", "writer-title");
document.body.append(writer);

let list; // the sheet's list that is being added to
let edited; // the name of the schtick in it that is being replaced, if one is
let asked = 0;
let written = false; // whether anything has been typed into the form

ignoreSecondTaps((button) => button.matches("#writer :is([type=submit], .kept, [data-cancel])"));

function owner() {
  const [sheet, at] = [list.closest(OWNER), list.dataset.rows.replace(/\w+$/, "")];
  const [attacks, weapons, skills] = ["attacks", "weapons", "skills"].map((key) => rowsOf(sheet, at + key));
  const usedWith = weapons.map((row) => fieldOf(row, "attack").value.trim()).filter(Boolean);
  return {
    pool: own(sheet, `[name="${at}pool"]`)[0]?.value,
    attacks: [...new Set([...attacks.map(nameOf), ...usedWith])],
    weapons: weapons.map(nameOf),
    skills: skills.map(nameOf),
    schticks: rowsOf(sheet, `${at}schticks`).map(nameOf).filter((name) => name !== edited),
    points: Math.max(0, ...own(sheet, "[name$=fortune]:not(:disabled), [name=max_fortune]").map((field) => Number(shownIn(field)))),
  };
}

function ask(what, body) {
  const query = new URLSearchParams(location.search);
  const [, kind, id] = location.pathname.split("/");
  if (id && kind !== "new") query.set(kind === "encounters" ? "encounter" : "campaign", decodeURIComponent(id));
  return post(`/fight/writer/${what}?${query}`, { owner: owner(), ...body });
}

async function show(what, body) {
  const turn = ++asked;
  const reply = await ask(what, body);
  if (turn !== asked) return;
  if (reply.error) {
    writer.close();
    return notify(explain(reply.error).text);
  }
  writer.innerHTML = reply.html;
  written = false;
  if (!writer.open) writer.showModal();
  writer.querySelector(".fields :is(input, button)")?.focus();
  readBack();
}

/** Leaves out the blanks that mean nothing for this kind of schtick. */
function fitBlanks(form) {
  within(form, "[data-row]").forEach(fit);
  const said = (name) => fieldOf(form, name).value;
  const holdsAlways = said("use") === "always" && !said("after") && !said("when.ask");
  const runner = fieldOf(form, "when.runner");
  runner.disabled = runner.parentElement.hidden = said("after") !== "escape";
  for (const field of holdsAlways ? within(form, "[name=until]") : []) field.disabled = field.parentElement.hidden = true;
}

/** Shows the blanks as one sentence, or what is wrong with them, and gives the server's reply. */
async function readBack() {
  const form = writer.querySelector("form");
  if (!form) return undefined;
  const turn = ++asked;
  fitBlanks(form);
  const reply = await ask("sentence", { blanks: valuesOf(form) });
  if (turn !== asked) return reply;
  // A blank that is still empty is only mentioned. A wrong one is marked.
  const { text, part } = reply.error ? explain(reply.error, form) : {};
  const marked = markRefusal(part?.value ? reply.error : undefined, form);
  const said = reply.error ? [line(marked ? "" : text, "refused")] : [reply.sentence, line(reply.warning, "refused")];
  form.querySelector("output").replaceChildren(...said);
  return reply;
}

function close() {
  asked++; // a reply that is still on its way must not open it again
  writer.close();
}

const mayGiveUp = () => !written || confirm("Give up this schtick?");
const changed = () => list.dispatchEvent(new Event("input", { bubbles: true }));

function putWeapon(values) {
  close();
  addRow(list, values);
  changed();
}

function put(html) {
  const row = document.importNode(new DOMParser().parseFromString(html, "text/html").body.firstElementChild, true);
  // The sheet may have been drawn again meanwhile, so a row is found by its name.
  const old = within(list, "[data-row]").find((each) => nameOf(each) === edited);
  close();
  if (old) old.replaceWith(row);
  else list.insertBefore(row, list.querySelector(":scope > button"));
  changed();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-choose], [data-rewrite]");
  if (!button) return;
  const row = "rewrite" in button.dataset && button.closest("[data-row]");
  [list, edited] = [button.closest("[data-rows]"), row && nameOf(row)];
  if (row) show("form", { schtick: valuesOf(row) });
  else show("choices", { shelf: button.dataset.choose });
});

writer.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { pattern, values } = button.dataset;
  if (pattern) show("form", { pattern });
  else if (values) putWeapon(JSON.parse(values));
  else if (button.matches(".kept")) put(button.parentElement.querySelector("template").innerHTML);
  else if ("cancel" in button.dataset && mayGiveUp()) close();
});

writer.addEventListener("input", ({ target }) => {
  written = Boolean(target.form);
  if (!("find" in target.dataset)) return readBack();
  const wanted = target.value.trim().toLowerCase();
  for (const kept of within(writer, "[data-kept]")) kept.hidden = !kept.textContent.toLowerCase().includes(wanted);
});

// These must not reach the page, which would send this form as a command, or close the panel underneath.
writer.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.stopPropagation();
  const [form, reply] = [event.target, await readBack()];
  if (!writer.open || !form.isConnected) return; // it was sent twice, or given up
  if (!reply.error) return put(reply.row);
  showRefusal(reply.error, form);
});
writer.addEventListener("cancel", (event) => (mayGiveUp() ? close() : event.preventDefault()));
addEventListener("keydown", (event) => writer.open && event.key === "Escape" && event.stopPropagation(), { capture: true });

// The pages around the table: their panels and their forms.

import { call, isLeaving } from "./calls.js";
import { catchUp, fill, maySave } from "./edits.js";
import { valuesOf } from "./forms.js";
import { importCharacters } from "./importing.js";
import { UNREACHABLE, notify } from "./page.js";
import { fit } from "./rows.js";

const panel = document.getElementById("panel");

async function open(source) {
  try {
    const reply = source.startsWith("/") && (await fetch(source));
    if (reply && !reply.ok) return notify((await reply.json()).error.message);
    fill(panel, reply ? await reply.text() : document.getElementById(source).innerHTML, source);
  } catch {
    return notify(UNREACHABLE.message);
  }
  fit(panel.querySelector("form"));
  panel.show();
  const first = panel.querySelector(".fields input");
  first.focus();
  if (first.type === "text") first.select();
}

document.addEventListener("campaignchanged", ({ detail: { name } }) => {
  document.querySelector("h1 bdi").textContent = name;
  document.title = `${name} · Hotfoot`;
  if (!isLeaving()) catchUp(panel);
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-open]");
  if (opener) open(opener.dataset.open);
  if (target.closest("[data-close]")) panel.close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());
panel.addEventListener("called", () => panel.close());

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if ("import" in form.dataset) return importCharacters(form);
  if (!(await maySave(form))) return;
  const { sheetOf } = form.dataset;
  const values = valuesOf(form);
  call(form, sheetOf ? { kind: sheetOf, sheet: values } : values);
});

// Four heroes take a while to type, so leaving a half-filled form asks first.
let unsaved = false;
document.querySelector("form.page")?.addEventListener("input", ({ target }) => {
  unsaved ||= !("campaignPick" in target.dataset);
});
addEventListener("beforeunload", (event) => {
  if (!unsaved || isLeaving()) return;
  event.preventDefault();
  event.returnValue = true; // what Chrome needs before version 119
});

document.querySelector("[data-campaign-pick]")?.addEventListener("change", ({ target }) => {
  location.search = target.value && new URLSearchParams({ campaign: target.value });
  for (const option of target.options) option.selected = option.defaultSelected; // in case the user stays
});

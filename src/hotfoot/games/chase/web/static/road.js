// The chase form: laying out the road to edit it, and forecasting the chase as the form has it.

import { panel } from "/static/dialog.js";
import { fieldOf, rowsOf, valuesOf } from "/static/forms.js";
import { showRefusal } from "/static/refusals.js";
import { UNREACHABLE, within } from "/static/page.js";
import { fit } from "/static/rows.js";

const form = document.getElementById("setup");
const [road, lay, drop, forecast] = ["own-road", "lay-road", "drop-road", "forecast"].map((id) => document.getElementById(id));
const terrainFields = ["terrain", "length"].map((name) => fieldOf(form, name));

function showRoad() {
  const rows = rowsOf(form, "locations");
  const own = Boolean(road.firstElementChild);
  for (const field of terrainFields) field.disabled = field.parentElement.hidden = own;
  lay.hidden = own;
  drop.hidden = !own;
  rows.forEach((row, position) => {
    row.querySelector("bdi").textContent = `Location ${position}${position === rows.length - 1 ? ": the escape" : ""}`;
    row.dataset.mode = row.querySelector("[data-obstacles]").value;
    fit(row);
  });
}

/** The HTML that the server gives. A refusal is shown at its field, and gives nothing. */
async function fetched(button, path, query, request) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const campaign = new URLSearchParams(location.search).get("campaign");
  try {
    const reply = await fetch(`${path}?${new URLSearchParams({ ...query, ...(campaign && { campaign }) })}`, request);
    if (reply.ok) return await reply.text();
    showRefusal((await reply.json()).error, form);
  } catch {
    showRefusal(UNREACHABLE, form);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

lay.addEventListener("click", async () => {
  const { terrain, length, participants } = valuesOf(form);
  if (!terrainFields.every((field) => field.reportValidity())) return;
  const html = await fetched(lay, "/new/chase/road", { terrain, ...(length && { length }), driving: participants.some((who) => who.vehicle) });
  if (!html) return;
  road.innerHTML = html;
  road.dispatchEvent(new Event("input", { bubbles: true }));
  road.querySelector("input").focus();
});

drop.addEventListener("click", () => {
  road.replaceChildren();
  const { locations: _, ...rest } = JSON.parse(form.dataset.rest);
  form.dataset.rest = JSON.stringify(rest);
  road.dispatchEvent(new Event("input", { bubbles: true }));
  lay.focus();
});

async function showForecast() {
  if (!form.reportValidity()) return;
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(valuesOf(form)) };
  const html = await fetched(forecast, "/new/chase/forecast", {}, request);
  if (!html) return;
  panel.innerHTML = html;
  panel.show();
  for (const again of within(panel, "[data-panel=forecast]")) again.addEventListener("click", showForecast);
}

forecast.addEventListener("click", showForecast);
form.addEventListener("input", showRoad);
showRoad();

// The open panel. It lies outside the live screen, so an update refreshes only its odds and its edits.

import { explain, valuesOf } from "./forms.js";
import { load } from "./loading.js";
import { UNREACHABLE, line, post } from "./page.js";
import { address } from "./seat.js";

const panel = document.getElementById("panel");
let asked = 0;

/** Whether it opened. */
export async function openPanel(name, byKeyboard) {
  if (!(await load(panel, address("", `panels/${name}`)))) return false;
  panel.show();
  // On a phone, focusing a field would bury the panel under the keyboard.
  const first = panel.querySelector(".fields input:checked:not([data-no-focus]), .fields input:not([data-no-focus]), .fields select");
  const keyboard = byKeyboard || matchMedia("(pointer: fine)").matches;
  (keyboard && first ? first : panel.querySelector("[data-close]")).focus();
  refreshOdds();
  return true;
}

export function closePanel() {
  panel.close();
  panel.replaceChildren();
}

export async function refreshOdds() {
  const output = panel.querySelector("[data-odds]");
  if (!output) return;
  const turn = ++asked;
  const odds = await post(address("/api", "odds"), { command: valuesOf(output.form) });
  if (turn !== asked || odds.error === UNREACHABLE || !output.isConnected) return;
  output.form.querySelector("[type=submit]").setAttribute("aria-disabled", Boolean(odds.error));
  if (odds.error) return output.replaceChildren(line(explain(odds.error, output.form).text, "refused"));
  output.replaceChildren(...odds.lines.map((text) => line(text)));
  if (odds.percent) {
    const chance = line(` ${odds.of}`, "chance");
    chance.prepend(Object.assign(document.createElement("b"), { textContent: odds.percent }));
    if (odds.exact.includes("/") && odds.exact.length < 12) chance.append(` (${odds.exact})`);
    output.prepend(chance);
  }
}

panel.addEventListener("input", refreshOdds);
panel.addEventListener("click", ({ target }) => target.closest("[data-close]") && closePanel());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());

// The open panel. It lies outside the live screen, so an update refreshes only its odds and its edits.

import { fill } from "./edits.js";
import { explain, valuesOf } from "./forms.js";
import { UNREACHABLE, notify, post } from "./page.js";
import { address } from "./seat.js";

const panel = document.getElementById("panel");
let asked = 0;
let opened = 0;

/** Whether it opened. */
export async function openPanel(name, byKeyboard) {
  const turn = ++opened;
  const source = address("", `panels/${name}`);
  try {
    const reply = await fetch(source);
    const text = await reply.text();
    if (turn !== opened) return false; // a slow panel must not replace one that was opened since
    if (!reply.ok) {
      notify(JSON.parse(text).error.message);
      return false;
    }
    fill(panel, text, source);
  } catch {
    notify(UNREACHABLE.message);
    return false;
  }
  panel.show();
  // On a phone, focusing a field would bury the panel under the keyboard.
  const first = panel.querySelector(".fields input:checked, .fields input:not([data-no-focus]), .fields select");
  const keyboard = byKeyboard || matchMedia("(pointer: fine)").matches;
  (keyboard && first ? first : panel.querySelector("[data-close]")).focus();
  refreshOdds();
  return true;
}

export function closePanel() {
  panel.close();
  panel.replaceChildren();
}

function line(text, className = "") {
  return Object.assign(document.createElement("span"), { textContent: text, className });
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
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  opened++; // one that is still on its way must not open either
  closePanel();
});

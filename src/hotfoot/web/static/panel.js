// The open panel. It lies outside the live screen, so an update refreshes only its odds.

import { commandOf } from "./fields.js";
import { UNREACHABLE, notify, post } from "./page.js";
import { address } from "./seat.js";

const panel = document.getElementById("panel");
let asked = 0;
let opened = 0;

export async function openPanel(name) {
  const turn = ++opened;
  try {
    const reply = await fetch(address("", `panels/${name}`));
    if (!reply.ok) return notify((await reply.json()).error.message);
    const html = await reply.text();
    if (turn !== opened) return; // a slow panel must not replace one that was opened since
    panel.innerHTML = html;
  } catch {
    return notify(UNREACHABLE.message);
  }
  panel.show();
  // On a phone, focusing a field would bury the panel under the keyboard.
  const first = panel.querySelector(".fields input:checked, .fields input, .fields select");
  (matchMedia("(pointer: fine)").matches && first ? first : panel.querySelector("[data-close]")).focus();
  refreshOdds();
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
  const odds = await post(address("/api", "odds"), { command: commandOf(output.form) });
  if (turn !== asked || odds.error === UNREACHABLE || !output.isConnected) return;
  output.form.querySelector("[type=submit]").setAttribute("aria-disabled", Boolean(odds.error));
  if (odds.error) return output.replaceChildren(line(odds.error.message, "refused"));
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

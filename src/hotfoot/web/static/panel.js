// The open panel. It lies outside the live screen, so an update refreshes only its odds and its edits.

import { commandOf } from "./fields.js";
import { UNREACHABLE, notify, post } from "./page.js";
import { address } from "./seat.js";

const panel = document.getElementById("panel");
let asked = 0;
let opened = 0;
let typedAhead; // the keys pressed while a panel is on its way

export async function openPanel(name) {
  const turn = ++opened;
  const source = address("", `panels/${name}`);
  const keys = (typedAhead = []);
  try {
    const reply = await fetch(source);
    if (!reply.ok) return notify((await reply.json()).error.message);
    const html = await reply.text();
    if (turn !== opened) return; // a slow panel must not replace one that was opened since
    panel.innerHTML = html;
  } catch {
    return notify(UNREACHABLE.message);
  } finally {
    if (turn === opened) typedAhead = undefined;
  }
  panel.dataset.source = source;
  panel.show();
  // On a phone, focusing a field would bury the panel under the keyboard.
  const first = panel.querySelector(".fields input:checked, .fields input, .fields select");
  (matchMedia("(pointer: fine)").matches && first ? first : panel.querySelector("[data-close]")).focus();
  keys.forEach(type);
  refreshOdds();
}

/** Does what a key would have done, had the panel been open. */
function type(key) {
  const field = document.activeElement;
  if (!field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }))) return;
  if (key === "Enter") field.form?.querySelector("[type=submit]")?.click();
  else document.execCommand("insertText", false, key);
}

// W, 1, 2, Enter may be typed faster than the panel arrives, and losing the 1 would wait 2 shots.
addEventListener(
  "keydown",
  (event) => {
    if (!typedAhead || event.ctrlKey || event.metaKey || !/^(\d|Enter)$/.test(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) typedAhead.push(event.key);
  },
  { capture: true },
);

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
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  opened++; // one that is still on its way must not open either
  typedAhead = undefined;
  closePanel();
});

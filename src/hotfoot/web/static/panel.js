// The open panel. It lies outside the live screen, so an update refreshes only its odds and its edits.

import { valuesOf } from "./forms.js";
import { load } from "./loading.js";
import { UNREACHABLE, line, post, within } from "./page.js";
import { explain, markRefusal } from "./refusals.js";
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

const oddsOf = (command) => post(address("/api", "odds"), { command });

/** The odds as they would be if `box` were ticked, such as with a die that costs a point. */
async function whatIf({ name, value, dataset }, command) {
  return name in command ? {} : { ...(await oddsOf({ ...command, [name]: value })), words: dataset.whatIf };
}

export async function refreshOdds() {
  const output = panel.querySelector("[data-odds]");
  if (!output) return;
  const turn = ++asked;
  const command = valuesOf(output.form);
  const [odds, ...whatIfs] = await Promise.all([oddsOf(command), ...within(output.form, "[data-what-if]").map((box) => whatIf(box, command))]);
  if (turn !== asked || odds.error === UNREACHABLE || !output.isConnected) return;
  output.form.querySelector("[type=submit]").setAttribute("aria-disabled", Boolean(odds.error));
  // A field that has not been filled in yet is no fault.
  const besideAField = markRefusal(odds.error?.code === "missing_key" ? undefined : odds.error, output.form);
  if (odds.error) return output.replaceChildren(line(besideAField ? "" : explain(odds.error, output.form).text, "refused"));
  output.replaceChildren(...odds.lines.map((text) => line(text)));
  if (odds.percent) {
    const chance = line(` ${odds.of}`, "chance");
    chance.prepend(Object.assign(document.createElement("b"), { textContent: odds.percent }));
    for (const { percent, words } of whatIfs) {
      if (percent && percent !== odds.percent) chance.append(" ", line(`${percent} ${words}`, "what-if"));
    }
    output.prepend(chance);
  }
}

panel.addEventListener("input", refreshOdds);
panel.addEventListener("click", ({ target }) => target.closest("[data-close]") && closePanel());
document.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());

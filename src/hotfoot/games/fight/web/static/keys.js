// The game master's keyboard. A key presses the button that names it in `aria-keyshortcuts`.

const panel = document.getElementById("panel");
const all = (selector) => [...document.querySelectorAll(selector)];

function neighbour(step) {
  const entries = all("#roster .entry");
  const now = entries.findIndex((entry) => entry.getAttribute("aria-pressed") === "true");
  const entry = entries.at((Math.max(now, step > 0 ? -1 : 0) + step) % entries.length);
  entry?.scrollIntoView({ block: "nearest" });
  return entry;
}

function controlFor(key) {
  if (/^[1-9]$/.test(key)) return all(panel.open ? "#panel .targets > .chip input" : ".prompt .answers > button")[key - 1];
  if (panel.open) return undefined;
  if (key === "J" || key === "K") return neighbour(key === "J" ? 1 : -1);
  if (key === "Z") return document.getElementById("undo");
  const named = all("#screen [aria-keyshortcuts]").find((button) => button.getAttribute("aria-keyshortcuts") === key);
  return named ?? (key === "P" ? document.querySelector(".escape .do-prevent_escape") : undefined);
}

if (document.body.matches(".gm:not(.replay)")) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("input:not([type=checkbox], [type=radio]), select, textarea");
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    const control = controlFor(event.key.toUpperCase());
    if (!control) return;
    event.preventDefault();
    if (panel.open) control.focus();
    control.click();
  });
}

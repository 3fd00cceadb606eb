// What a fight adds to the live table.

import "./fight-fields.js";
import "./fight-keys.js";
import { notify } from "./page.js";

const screen = document.getElementById("screen");
const title = document.title;
let last;

// A player may be looking elsewhere when they are wanted, so the tab's title changes and the phone buzzes.
function cue() {
  const card = screen.querySelector(".prompt.mine, [data-cue]");
  const words = card && (card.dataset.cue ?? "Your call");
  const now = card ? `${card.id} ${words}` : "";
  if (now === last) return;
  last = now;
  document.title = card ? `▶ ${words} · ${title}` : title;
  if (!card) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (document.getElementById("panel").open) notify(`${words}. Close this panel to see it.`);
  else card.scrollIntoView({ block: "nearest" });
}

if (document.body.matches(".player")) {
  new MutationObserver(cue).observe(screen, { subtree: true, childList: true, attributeFilter: ["data-cue"] });
  cue();
}

// Cues a player who is wanted. Any card in a `data-cues` element can ask for that, with its words in `data-cue`.

import { notify, within } from "./page.js";

const title = document.title;
let cued = []; // each new card is a new cue, even while an earlier one still shows

const wordsOf = (card) => card.dataset.cue;
const keyOf = (card) => `${card.id} ${wordsOf(card)}`;

// A player may be looking elsewhere when they are wanted, so the tab's title changes and the phone buzzes.
function cue() {
  const cards = within(document, "[data-cues] [data-cue]");
  const card = cards.find((each) => !cued.includes(keyOf(each)));
  cued = cards.map(keyOf);
  document.title = cards.length ? `▶ ${wordsOf(card ?? cards[0])} · ${title}` : title;
  if (!card) return;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  if (card.matches(".prompt")) return; // a question stays in view by itself, even over a panel
  if (document.getElementById("panel")?.open) notify(`${wordsOf(card)}. Close this panel to see it.`);
  else card.scrollIntoView({ block: "nearest" });
}

if (document.body.matches(".player")) {
  const observer = new MutationObserver(cue);
  for (const place of within(document, "[data-cues]")) {
    observer.observe(place, { subtree: true, childList: true, attributeFilter: ["data-cue"] });
  }
  cue();
}

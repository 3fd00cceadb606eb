// Nobody can scroll a TV. Whatever is marked `data-fit` gets the largest type with which all of it shows. The value, if
// there is one, is how far the type may grow.

import { within } from "./page.js";

const SMALLEST = 0.2;
const HALVINGS = 6;

const screen = document.getElementById("screen");
const wide = matchMedia("(min-width: 56rem) and (min-height: 30rem)"); // as in `stage.css`; a smaller screen scrolls

function fitsAt(box, scale) {
  box.style.setProperty("--fit", scale);
  return box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1;
}

function fit(box) {
  let [low, high] = [SMALLEST, (wide.matches && Number(box.dataset.fit)) || 1];
  if (fitsAt(box, high)) return;
  for (let turn = 0; turn < HALVINGS; turn++) {
    const middle = (low + high) / 2;
    [low, high] = fitsAt(box, middle) ? [middle, high] : [low, middle];
  }
  fitsAt(box, low);
}

// Those that can grow take whatever room is left, so they come last.
function fitAll() {
  for (const box of [...within(screen, "[data-fit='']"), ...within(screen, "[data-fit]:not([data-fit=''])")]) fit(box);
}

new MutationObserver(fitAll).observe(screen, { childList: true, subtree: true, characterData: true });
addEventListener("resize", fitAll);
fitAll();

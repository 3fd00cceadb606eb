// Stepping through an encounter's past screens.

import { morph } from "./morph.js";
import { UNREACHABLE, notify } from "./page.js";
import "./past.js";

const form = document.querySelector(".scrubber");
const { step } = form.elements;

async function show() {
  const wanted = (form.querySelector("output").value = step.value);
  const address = `?${new URLSearchParams(new FormData(form))}`;
  const reply = await fetch(address).catch(() => undefined);
  if (!reply?.ok) return notify(UNREACHABLE.message);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  if (wanted !== step.value) return;
  morph(document.getElementById("screen"), page.getElementById("screen").innerHTML);
  history.replaceState(null, "", address);
}

function move(by) {
  step.value = Number(step.value) + by;
  show();
}

step.addEventListener("input", show);
form.addEventListener("click", ({ target }) => target.dataset.move && move(Number(target.dataset.move)));
document.addEventListener("keydown", ({ key, target }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && target !== step) move(by);
});

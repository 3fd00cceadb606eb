// The track's motion.

import "/static/cthulhu/fields.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const screen = document.getElementById("screen");
let stood = new Map();
let followed;

function middleOf(element) {
  const { left, width } = element.getBoundingClientRect();
  return left + width / 2 - document.getElementById("road").getBoundingClientRect().left;
}

function glide() {
  const now = new Map();
  for (const mover of screen.querySelectorAll(".mover")) {
    const place = mover.closest(".place");
    const before = stood.get(mover.id);
    now.set(mover.id, { place: place.id, x: mover.getAnimations().length ? before.x : middleOf(mover) });
    if (before && before.place !== place.id && !still.matches) {
      const from = `${before.x - now.get(mover.id).x}px`;
      mover.animate({ transform: [`translateX(${from})`, "none"] }, { duration: 450, easing: "ease-in-out" });
    }
  }
  stood = now;
}

// Only when the action moves on, so that somebody who is looking down the road is left to look.
function follow(anyway) {
  const scene = document.getElementById("scene");
  document.documentElement.toggleAttribute("data-long-road", scene.scrollWidth > scene.clientWidth + 1);
  const wanted = [".mover.up", ".mover[data-mine]", ".mover.hero"];
  const mover = wanted.map((selector) => scene.querySelector(selector)).find(Boolean);
  const place = mover?.closest(".place");
  if (!place || (place.id + mover.id === followed && !anyway)) return;
  // Half the picture is the road ahead, unless a crowd would then push the mover out of it.
  const left = Math.min(place.offsetLeft + place.offsetWidth - scene.clientWidth / 2, place.offsetLeft + mover.offsetLeft - 8);
  scene.scrollTo({ left, behavior: followed && !still.matches ? "smooth" : "instant" });
  followed = place.id + mover.id;
}

function redrawn() {
  glide();
  follow(false);
}

new MutationObserver(redrawn).observe(screen, { childList: true, subtree: true, attributeFilter: ["class"] });
addEventListener("resize", () => follow(true));
redrawn();

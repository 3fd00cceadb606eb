// Skirmish's page. A button or a form with `data-do` sends that deed, and the reply is the page as it then stands.
// `data-text` and `data-lead` go with it, and `data-sure` is asked first.

import { morph } from "../morph.js";
import { notify, post } from "../page.js";

const POLL_MS = 2000;
const SETTLING_MS = 600;
const game = document.getElementById("game");
let isBusy = false;
let settling;

function draw({ html, head, lang }) {
  const where = document.getElementById("where")?.value;
  morph(game, html);
  if (where && document.getElementById("where")) document.getElementById("where").value = where;
  if (head !== game.dataset.head) {
    clearTimeout(settling);
    game.classList.add("settling");
    settling = setTimeout(() => game.classList.remove("settling"), SETTLING_MS);
  }
  game.dataset.head = head;
  game.lang = lang;
}

// A phone has no room to spare above what has just happened.
function showLatest(isTurn) {
  const latest = document.getElementById("latest");
  document.getElementById("earlier")?.removeAttribute("open");
  if (isTurn && latest && !matchMedia("(min-width: 56rem)").matches) latest.scrollIntoView();
  else document.documentElement.scrollTop = 0;
  // Left on an option, the next Enter would play another turn.
  if (document.activeElement?.id !== "words") latest?.focus({ preventScroll: true });
}

async function send(deed) {
  if (isBusy) return;
  isBusy = true;
  const seen = game.dataset.head;
  const reply = await post("/skirmish/do", { ...deed, seen });
  isBusy = false;
  notify(reply.error?.message ?? reply.notice ?? "");
  if (reply.error) return;
  if (location.search) history.replaceState(null, "", location.pathname);
  draw(reply);
  const words = document.getElementById("words");
  if (words && !reply.keeps_text && words.value === deed.text) words.value = "";
  if (reply.head === seen) document.getElementById("response")?.scrollIntoView({ block: "nearest" });
  else if (["turn", "read", "resume"].includes(deed.do)) showLatest(true);
  else if (["make", "roll", "start", "rest"].includes(deed.do)) showLatest(false);
}

function fieldsOf(form) {
  const { sealed, ...fields } = Object.fromEntries(new FormData(form));
  return { ...fields, sealed: Boolean(sealed) };
}

game.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-do]");
  if (!button) return;
  const { sure, ...deed } = button.dataset;
  if (!sure || confirm(sure)) send({ ...(button.form && fieldsOf(button.form)), ...deed });
});

// A second Enter rolls a reading that is not in doubt.
game.addEventListener("submit", (event) => {
  event.preventDefault();
  const roll = event.target.id === "say" && document.querySelector("#roll.primary");
  send(roll ? { ...roll.dataset } : { do: event.target.dataset.do, ...fieldsOf(event.target) });
});

game.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});

// A reading of other words than those now typed must not be rolled.
game.addEventListener("input", () => document.querySelector("#roll")?.parentElement.replaceChildren());

// The game may go on in a terminal, or on another screen.
async function catchUp() {
  if (isBusy || document.hidden) return;
  const query = new URLSearchParams(location.search);
  const seen = game.dataset.head;
  query.set("seen", seen);
  const news = await post(`/skirmish/news?${query}`, undefined, "GET");
  if (news.html && !isBusy && game.dataset.head === seen) draw(news);
}

setInterval(catchUp, POLL_MS);
document.addEventListener("visibilitychange", catchUp);

// Skirmish's page. A button or a form with `data-do` sends that deed, and the reply is the page as it then stands.
// `data-text` and `data-lead` go with it, and `data-sure` is asked first.

import { morph } from "../morph.js";
import { notify, post } from "../page.js";

const POLL_MS = 2000;
const game = document.getElementById("game");
let isBusy = false;

function draw({ html, head, lang }) {
  morph(game, html);
  game.dataset.head = head;
  game.lang = lang;
}

function bringIntoView(id) {
  const element = document.getElementById(id);
  element?.scrollIntoView({ block: "nearest" });
  return element;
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
  if (reply.head === seen) bringIntoView("response");
  else if (["make", "roll", "start", "turn", "read", "resume"].includes(deed.do)) {
    document.documentElement.scrollTop = 0;
    if (!game.contains(document.activeElement)) document.getElementById("latest")?.focus({ preventScroll: true });
  }
}

game.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button[data-do]");
  // The second half of a double click would land on the next turn's option.
  if (!button || clicks > 1) return;
  const { sure, ...deed } = button.dataset;
  if (!sure || confirm(sure)) send(deed);
});

game.addEventListener("submit", (event) => {
  event.preventDefault();
  const { sealed, ...fields } = Object.fromEntries(new FormData(event.target));
  send({ do: event.target.dataset.do, ...fields, sealed: Boolean(sealed) });
});

// A reading of other words than those now typed must not be rolled.
game.addEventListener("input", () => document.querySelector("#response button")?.parentElement.replaceChildren());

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

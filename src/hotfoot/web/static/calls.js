// Buttons that call the API (`data-call="METHOD path"`), and parts of a page that keep themselves fresh (`data-poll`).

import { morph } from "./morph.js";
import { notify, post } from "./page.js";

export const POLL_MS = 1500;
let calling = false;
let asked = 0;

export const isLeaving = () => calling;

async function refresh() {
  const part = document.querySelector("[data-poll]");
  if (!part || document.hidden) return;
  const turn = ++asked;
  const reply = await fetch(part.dataset.poll || location.href).catch(() => undefined);
  if (reply?.redirected) return location.replace(reply.url);
  if ([401, 403].includes(reply?.status)) return location.reload();
  if (!reply) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(part.id);
  if (fresh && turn === asked) morph(part, fresh.innerHTML);
}

/** The reply, once the page has caught up with it. Nothing, if another call is under way or the user thinks better. */
export async function call(source, body = {}) {
  const { call: target, body: fixed, sure, then, go } = source.dataset;
  if (calling || (sure && !confirm(sure))) return;
  const [method, url] = target.split(" ");
  calling = true;
  const reply = await post(url, { ...JSON.parse(fixed ?? "{}"), ...body }, method);
  if (!reply.error && (then || go)) {
    location.href = go ?? then + reply.id; // still "calling", so that a second tap cannot start a second fight
    return reply;
  }
  calling = false;
  notify(reply.error?.message ?? "");
  if (!reply.error) source.dispatchEvent(new Event("called", { bubbles: true }));
  await refresh();
  return reply;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-call]");
  if (button) call(button);
});
document.addEventListener("change", ({ target }) => {
  if (target.id !== "lan-address") return;
  document.cookie = `lan-address=${target.value}; path=/; max-age=31536000; samesite=lax`;
  refresh();
});
addEventListener("pageshow", () => (calling = false));
setInterval(refresh, POLL_MS);

// Buttons that call the API (`data-call="METHOD path"`), and the element that shows a campaign live (`data-socket`).

import { showRefusal } from "./forms.js";
import { post } from "./page.js";
import { keepLive } from "./parts.js";

let calling = false;
let live;

export const isLeaving = () => calling;

// At the table, that element comes and goes with the Seats panel.
function followCampaign() {
  const element = document.querySelector("[data-socket]");
  if (element === live?.element) return;
  live?.socket.stop();
  const onDrawn = (detail) => element.dispatchEvent(new CustomEvent("campaignchanged", { bubbles: true, detail }));
  live = element && { element, socket: keepLive(element, element.dataset.socket, { onDrawn }) };
}

/** The reply. Nothing, if another call is under way or the user does not confirm. */
export async function call(source, body = {}) {
  const { call: target, body: fixed, sure, then, go } = source.dataset;
  if (calling || (sure && !confirm(sure))) return;
  const [method, url] = target.split(" ");
  calling = true;
  const reply = await post(url, { ...JSON.parse(fixed ?? "{}"), ...body }, method);
  if (!reply.error && (then || go)) {
    location.href = go ?? then + reply.id; // still "calling", so that a second tap cannot start a second encounter
    return reply;
  }
  calling = false;
  showRefusal(reply.error, source);
  if (!reply.error) source.dispatchEvent(new Event("called", { bubbles: true }));
  return reply;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-call]");
  if (button) call(button);
});
document.addEventListener("change", ({ target }) => {
  if (target.id !== "lan-address") return;
  document.cookie = `lan-address=${target.value}; path=/; max-age=31536000; samesite=lax`;
  live.socket.connect(); // a socket sends its cookies only as it connects
});
addEventListener("pageshow", () => (calling = false));
new MutationObserver(followCampaign).observe(document.getElementById("panel"), { childList: true });
followCampaign();

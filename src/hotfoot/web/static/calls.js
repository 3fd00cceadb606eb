// Buttons that call the API, and the elements that show a campaign live (`data-socket`). A button or a form has:
//
//   data-call="METHOD path"   and `data-body`, the JSON that is sent
//   data-sure                 a question that is asked first
//   data-once                 the call has a request id, so that trying again after a lost reply acts only once
//   data-go, data-then        where to go next; after `data-then` comes the id in the reply
//   data-done, data-spent     a notice of success; the words of a button that can be pressed only once

import { showRefusal } from "./refusals.js";
import { notify, post, postOnce, within } from "./page.js";
import { keepLive } from "./parts.js";

let calling = false;
const sockets = new Map();

export const isLeaving = () => calling;

// At the table, one such element comes and goes with the Seats panel.
function followCampaign() {
  for (const [element, socket] of sockets) {
    if (element.isConnected) continue;
    socket.stop();
    sockets.delete(element);
  }
  for (const element of within(document, "[data-socket]").filter((each) => !sockets.has(each))) {
    const onDrawn = (detail) => element.dispatchEvent(new CustomEvent("campaignchanged", { bubbles: true, detail }));
    sockets.set(element, keepLive(element, element.dataset.socket, { onDrawn }));
  }
}

/** The reply. Nothing, if another call is under way or the user does not confirm. `how` replaces `source`'s data. */
export async function call(source, body = {}, how = source.dataset) {
  const { call: target, body: fixed, sure, once, then, go, done, spent } = how;
  if (calling || (sure && !confirm(sure))) return;
  const [method, path] = target.split(" ");
  const sent = { ...JSON.parse(fixed ?? "{}"), ...body };
  calling = true;
  const reply = await (once === undefined ? post : postOnce)(path, sent, method);
  if (!reply.error && (then || go)) {
    location.href = go ?? then + reply.id; // still "calling", so that a second tap cannot start a second encounter
    return reply;
  }
  calling = false;
  showRefusal(reply.error, source);
  if (reply.error) return reply;
  if (done) notify(done);
  if (spent) Object.assign(source, { textContent: spent, disabled: true });
  source.dispatchEvent(new Event("called", { bubbles: true }));
  return reply;
}

document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button[data-call]");
  if (button && clicks < 2) call(button); // a list may change under the second half of a double click
  const field = document.getElementById(target.closest("[data-copies]")?.dataset.copies);
  if (!field) return;
  field.select(); // the clipboard's own interface needs HTTPS, which a table on a home network lacks
  notify(document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.");
});
document.addEventListener("change", ({ target }) => {
  if (target.id !== "lan-address") return;
  document.cookie = `lan-address=${target.value}; path=/; max-age=31536000; samesite=lax`;
  for (const socket of sockets.values()) socket.connect(); // a socket sends its cookies only as it connects
});
addEventListener("pageshow", () => (calling = false));
for (const panel of within(document, "#panel")) new MutationObserver(followCampaign).observe(panel, { childList: true });
followCampaign();

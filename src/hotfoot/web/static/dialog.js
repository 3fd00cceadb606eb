// The panel of the pages around the table.

import { fill } from "./edits.js";
import { UNREACHABLE, notify } from "./page.js";
import { fit } from "./rows.js";
import { holdingKeys } from "./typeahead.js";

export const panel = document.getElementById("panel");
let opened = 0;

async function show(source) {
  const turn = ++opened;
  try {
    const reply = source.startsWith("/") && (await fetch(source));
    const text = reply ? await reply.text() : document.getElementById(source).innerHTML;
    if (turn !== opened) return false; // a slow panel must not replace one that was opened since
    if (reply && !reply.ok) {
      notify(JSON.parse(text).error.message);
      return false;
    }
    fill(panel, text, source);
  } catch {
    notify(UNREACHABLE.message);
    return false;
  }
  for (const form of panel.querySelectorAll("form")) fit(form);
  panel.show();
  const first = panel.querySelector(".fields :is(input, select):not([data-no-focus])") ?? panel.querySelector("[data-close]");
  first.focus();
  if (first.type === "text") first.select();
  return true;
}

/** `source` is an address, or the id of a template on this page. Keys that are typed while it loads go into it. */
export const openDialog = (source) => holdingKeys(show(source));

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  opened++; // one that is still on its way must not open either
  panel.close();
});

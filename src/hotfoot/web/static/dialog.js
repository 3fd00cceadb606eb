// The panel of the pages around the table.

import { fill } from "./edits.js";
import { UNREACHABLE, notify } from "./page.js";
import { fit } from "./rows.js";

export const panel = document.getElementById("panel");

/** `source` is an address, or the id of a template on this page. */
export async function openDialog(source) {
  try {
    const reply = source.startsWith("/") && (await fetch(source));
    if (reply && !reply.ok) return notify((await reply.json()).error.message);
    fill(panel, reply ? await reply.text() : document.getElementById(source).innerHTML, source);
  } catch {
    return notify(UNREACHABLE.message);
  }
  for (const form of panel.querySelectorAll("form")) fit(form);
  panel.show();
  const first = panel.querySelector(".fields :is(input, select):not([data-no-focus])") ?? panel.querySelector("[data-close]");
  first.focus();
  if (first.type === "text") first.select();
}

// Fetching a panel, at the table or on a page around it.

import { fill } from "./edits.js";
import { UNREACHABLE, notify } from "./page.js";

let opened = 0;

/** Whether `panel` now holds what `source` gives. That is an address, or the id of a template on this page. */
export async function load(panel, source) {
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
    return true;
  } catch {
    notify(UNREACHABLE.message);
    return false;
  }
}

// Escape closes a panel, and one that is still on its way must not open either.
document.addEventListener("keydown", ({ key }) => key === "Escape" && opened++);

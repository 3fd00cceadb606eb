// The panel of the pages around the table.

import { load } from "./loading.js";
import { fit } from "./rows.js";
import { holdingKeys } from "./typeahead.js";

export const panel = document.getElementById("panel");

async function show(source) {
  if (!(await load(panel, source))) return false;
  for (const form of panel.querySelectorAll("form")) fit(form);
  panel.show();
  const first = panel.querySelector(".fields :is(input, select):not([data-no-focus])") ?? panel.querySelector("[data-close]");
  first.focus();
  if (first.type === "text") first.select();
  return true;
}

/** `source` is an address, or the id of a template on this page. Keys that are typed while it loads go into it. */
export const openDialog = (source) => holdingKeys(show(source));

document.addEventListener("keydown", ({ key }) => key === "Escape" && panel.close());

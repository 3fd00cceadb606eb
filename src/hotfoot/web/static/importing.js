// Bringing files in: a scenario or an export opens at once, and characters are shown first.

import { openDialog } from "./dialog.js";
import { notify, post, postOnce, within } from "./page.js";
import { explain } from "./refusals.js";

function address(path, element, filename, more = {}) {
  const { campaign } = element.dataset;
  return `${path}?${new URLSearchParams({ filename, ...(campaign && { campaign }), ...more })}`;
}

let waiting; // a file whose campaign is being asked for
let opening = false;
addEventListener("pageshow", () => (opening = false));

/** `source` says in which campaign. */
async function openFile(file, source) {
  if (opening) return;
  opening = true;
  const exported = /"hotfoot_\w+"\s*:/.test((await file.slice(0, 4096).text()).replaceAll("\0", ""));
  const url = address(exported ? "/api/import" : "/api/encounters", source, file.name);
  const reply = await postOnce(url, file, "POST", [file.size, file.lastModified]);
  opening = !reply.error; // a second press while the table loads must not start a second encounter
  if (reply.error) return notify(explain(reply.error).text);
  if (reply.warnings) alert(reply.warnings.join("\n")); // a notice would go with this page
  location.href = `/encounters/${reply.id}`;
}

export const openChosenFile = (form) => openFile(waiting, form);

async function prepare(file, { campaign }) {
  const url = `/api/campaigns/${campaign}/prepared?${new URLSearchParams({ filename: file.name })}`;
  const reply = await postOnce(url, file, "POST", [file.size, file.lastModified]);
  notify(reply.error ? explain(reply.error).text : [`${reply.name} is prepared.`, ...(reply.warnings ?? [])].join(" "));
}

document.addEventListener("change", ({ target }) => {
  const file = target.matches("#scenario, [data-prepare]") && target.files[0];
  if (!file) return;
  target.value = ""; // so that choosing the same file again counts
  if (target.id !== "scenario") return prepare(file, target.dataset);
  if (!document.getElementById("open-file")) return openFile(file, target);
  waiting = file;
  openDialog("open-file");
});

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className, dir: "auto" });
}

function numbers(values) {
  const given = Object.entries(values ?? {}).filter(([, value]) => typeof value === "number");
  return given.map(([key, value]) => `${key.replace("_", " ")} ${value}`).join(" · ");
}

function foeBox(place) {
  const label = element("label", "A foe: the game master runs them", "chip");
  label.prepend(Object.assign(document.createElement("input"), { type: "checkbox", name: "foe", value: place }));
  return label;
}

function card(sheet, place, mayBeFoe) {
  const rated = ({ name, chance, damage }) => `${name} ${chance === undefined ? "" : `${chance}%, `}${damage}`;
  const weapons = (sheet.weapons ?? []).map(rated).join(" · ");
  const lines = [numbers(sheet), numbers(sheet.skills), weapons].filter(Boolean);
  const shown = element("div", "", "card");
  shown.append(element("b", sheet.name), ...lines.map((line) => element("small", line)));
  if (mayBeFoe) shown.append(foeBox(place));
  return shown;
}

let chosen; // the file, or the pasted text as one
let typing;

async function preview(form, file) {
  chosen = file;
  const button = form.querySelector("footer button");
  button.disabled = true;
  const reply = file.size ? await post(address("/api/import", form, file.name, { dry_run: true }), file) : {};
  if (chosen !== file) return;
  const { error, steps, characters = [], may_be_foes: foes, warnings = [] } = reply;
  const trouble = steps ? "This is an encounter. Use Open a file." : error && explain(error).text;
  form.querySelector(".preview").replaceChildren(
    ...(trouble ? [element("p", trouble, "refused")] : []),
    ...characters.map((sheet, place) => card(sheet, place, foes.includes(place))),
    ...warnings.map((warning) => element("p", warning, "warning")),
  );
  button.disabled = !characters.length;
}

document.addEventListener("input", async ({ target }) => {
  if ("into" in target.dataset) target.form.dataset.campaign = target.value;
  const form = target.closest("form[data-import]");
  if (!form || target.name === "foe") return;
  if ("into" in target.dataset) {
    const foes = new FormData(form).getAll("foe");
    if (form.querySelector(".preview > *")) await preview(form, chosen); // it warns of namesakes on that roster
    for (const box of within(form, "[name=foe]")) box.checked = foes.includes(box.value);
    return;
  }
  clearTimeout(typing);
  form.querySelector("footer button").disabled = true;
  const file = target.files?.[0] ?? new File([form.querySelector("textarea").value], "The pasted text");
  typing = setTimeout(() => preview(form, file), target.files ? 0 : 250);
});

export async function importCharacters(form) {
  const button = form.querySelector("footer button");
  button.disabled = true;
  const foes = new FormData(form).getAll("foe").map((place) => `&foe=${place}`);
  const reply = await post(address("/api/import", form, chosen.name) + foes.join(""), chosen);
  if (!reply.error) return location.assign(`/campaigns/${reply.campaign}`);
  button.disabled = false;
  notify(explain(reply.error).text);
}

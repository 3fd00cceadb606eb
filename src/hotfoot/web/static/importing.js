// Bringing files in: a scenario or an export opens at once, and characters are shown first.

import { notify, post } from "./page.js";

function address(path, element, filename, more = {}) {
  const { campaign } = element.dataset;
  return `${path}?${new URLSearchParams({ filename, ...(campaign && { campaign }), ...more })}`;
}

document.getElementById("scenario")?.addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (!file) return;
  const exported = (await file.slice(0, 4096).text()).replaceAll("\0", "").includes('"hotfoot_export"');
  const reply = await post(address(exported ? "/api/import" : "/api/encounters", target, file.name), file);
  target.value = "";
  if (reply.error) return notify(reply.error.message);
  if (reply.warnings) alert(reply.warnings.join("\n")); // a notice would go with this page
  location.href = `/encounters/${reply.id}`;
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
  const trouble = steps ? "This is an encounter. Use Open a file." : error?.message;
  form.querySelector(".preview").replaceChildren(
    ...(trouble ? [element("p", trouble, "refused")] : []),
    ...characters.map((sheet, place) => card(sheet, place, foes.includes(place))),
    ...warnings.map((warning) => element("p", warning, "warning")),
  );
  button.disabled = !characters.length;
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-import]");
  if (!form || target.name === "foe") return;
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
  notify(reply.error.message);
}

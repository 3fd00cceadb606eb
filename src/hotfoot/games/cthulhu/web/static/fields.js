// The fields of a panel that depend on one another.

// Captured, so that the form is up to date before its odds are asked for.
document.addEventListener(
  "input",
  ({ target }) => {
    const { enables, switches, names, slug } = target.dataset;
    const field = (id) => document.getElementById(id);
    if (enables) field(enables).disabled = !target.checked;
    if (switches) switches.split(":").forEach((id, chosen) => (field(id).disabled = Boolean(target.value) !== Boolean(chosen)));
    if (names) field(names).name = target.value.trim() && `skills.${target.value.replaceAll(".", " ")}`;
    if (slug) field(slug).value = (target.value.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 32);
  },
  { capture: true },
);

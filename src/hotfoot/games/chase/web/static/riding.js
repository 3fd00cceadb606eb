// The chase form: whoever drives becomes somebody that the others can ride with.

import { fieldOf, nameOf, rowsOf } from "/static/forms.js";
import { fit } from "/static/rows.js";

const form = document.querySelector("form.page");
const driverOf = new WeakMap(); // an option's driver, so that a passenger stays aboard while the name is retyped

const travel = (row) => row.querySelector("[data-travels]");
const riding = (row) => "drivers" in travel(row).selectedOptions[0].parentElement.dataset;

function optionFor(driver) {
  const name = nameOf(driver);
  const option = new Option(`Rides with ${name || "the driver"}`, fieldOf(driver, "id")?.value || name);
  driverOf.set(option, driver);
  return option;
}

// A saved chase may name a driver by id or by name, in any letter case.
const isCalled = (option, word) => [option.value, nameOf(driverOf.get(option))].some((own) => own.toLowerCase() === word.toLowerCase());

const untouched = (row) => !travel(row).value && [...row.querySelectorAll("input:not([type=checkbox])")].every((field) => !field.value);

// Once both sides have somebody, a row that was never filled in does not hold up Go.
function spareEmptyRows() {
  const movers = rowsOf(form, "participants").filter((row) => !untouched(row) && !riding(row));
  const enough = new Set(movers.map((row) => fieldOf(row, "side").value)).size > 1;
  for (const row of form.querySelectorAll(".person")) {
    fieldOf(row, "name").required = !row.toggleAttribute("data-needs-name", enough && untouched(row));
  }
}

function seatEverybody() {
  for (const row of form.querySelectorAll(".person")) row.removeAttribute("data-needs-name");
  const drivers = rowsOf(form, "participants").filter((row) => travel(row).value && !riding(row));
  for (const row of form.querySelectorAll("[data-rows=participants] > [data-mode]")) {
    const select = travel(row);
    const [chosen] = select.selectedOptions;
    const rode = riding(row);
    const options = drivers.filter((driver) => driver !== row).map(optionFor);
    const group = select.querySelector("[data-drivers]");
    group.replaceChildren(...options);
    group.hidden = !options.length;
    const same = (option) => (driverOf.has(chosen) ? driverOf.get(option) === driverOf.get(chosen) : isCalled(option, chosen.value));
    (rode ? (options.find(same) ?? select.options[0]) : chosen).selected = true;
    select.name = riding(row) ? "rides_with" : "vehicle";
    row.dataset.mode = riding(row) ? "rider" : select.value ? "driver" : "foot";
    fit(row);
  }
  spareEmptyRows();
}

form.addEventListener("input", seatEverybody);
addEventListener("pageshow", seatEverybody);
seatEverybody();

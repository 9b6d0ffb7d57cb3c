// The Rules tab.
import { $, askFor, change, element, house, list, on, onState, say } from "./door.js";

const TYPING_PAUSE_MS = 350;
const DRAFT = "zonk-draft"; // outlives a key that lapses in the middle of the form

const form = $("#form");
let typingTimer;
let readings = 0;

const fields = () => [...form.elements].filter((field) => field.name);
const textOf = (field) => (field.type !== "checkbox" || field.checked ? field.value : "");
const baseSet = () => house().rules.find(({ name }) => name === $("#base").value);

function draft() {
  const texts = Object.fromEntries(fields().map((field) => [field.name, textOf(field)]));
  return { base: $("#base").value, texts, name: $("#save input").value, throw: $("#throw").value };
}

function chooseBase(wanted) {
  const names = house().rules.map(({ name }) => name);
  $("#base").value = [wanted, house().chosen, names[0]].find((name) => names.includes(name));
  $("#summary").textContent = baseSet().summary;
  $("#delete").hidden = !baseSet().saved;
}

async function fill({ texts, name }) {
  for (const field of fields()) field[field.type === "checkbox" ? "checked" : "value"] = texts[field.name] ?? "";
  $("#save input").value = name;
  await readBack();
}

async function fillFromBase() {
  chooseBase($("#base").value);
  const { name, saved } = baseSet();
  const texts = await askFor("GET", `rules?${new URLSearchParams({ name })}`);
  localStorage.removeItem(DRAFT);
  await fill({ texts, name: saved ? name : "" });
}

function mark(slip) {
  $("#slip").textContent = slip?.message ?? "";
  for (const field of fields()) field.ariaInvalid = field.name === slip?.field;
  const wrong = $("[aria-invalid=true]");
  wrong?.closest("details").setAttribute("open", "");
  (wrong?.closest("label, table") ?? form).after($("#slip"));
}

async function readBack() {
  const fouls = [...document.querySelectorAll(".foul")];
  const used = fouls.findLastIndex((foul) => [...foul.elements].some(textOf));
  fouls.forEach((foul, place) => (foul.hidden = place > used + 1));
  const reading = ++readings;
  const { words = {}, holds = [], slip } = await askFor("POST", "rules/try", draft()).catch((error) => {
    if (error.status !== 422) throw error;
    return { slip: error };
  });
  if (reading !== readings) return;
  mark(slip);
  $("#holds").replaceChildren(...list(holds));
  const sections = Object.entries(words).flatMap(([title, lines]) => [element("h3", title), element("ul", ...list(lines))]);
  $("#words").replaceChildren(...sections);
}

function typed() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => readBack().catch((error) => say(error.message)), TYPING_PAUSE_MS);
}

function edited() {
  localStorage.setItem(DRAFT, JSON.stringify(draft()));
  typed();
}

async function save() {
  const saving = draft();
  const before = new Set(house().rules.map(({ name }) => name));
  await change("Saved. On the box: long BANK, Rules.", "POST", "rules", saving);
  localStorage.removeItem(DRAFT);
  chooseBase(house().rules.find(({ name }) => !before.has(name))?.name ?? saving.base);
}

async function deleteRules() {
  const { name } = baseSet();
  await change("Deleted.", "DELETE", `rules?${new URLSearchParams({ name })}`);
  await fillFromBase();
}

// Once the page has its key, and its first state.
export async function openRules() {
  const kept = JSON.parse(localStorage.getItem(DRAFT));
  if (kept) chooseBase(kept.base);
  await (kept ? fill(kept) : fillFromBase());
}

onState(({ rules }) => {
  const base = $("#base").value;
  $("#base").replaceChildren(...rules.map(({ name }) => new Option(name, name)));
  chooseBase(base);
});
on($("#base"), "change", fillFromBase);
on(form, "input", edited);
on(form, "submit", readBack);
on($("#throw"), "input", typed);
on($("#save"), "submit", save);
on($("#delete"), "click", deleteRules);

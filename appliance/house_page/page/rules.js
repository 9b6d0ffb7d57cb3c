// The Rules tab.
import { $, askFor, change, element, house, list, on, onState, say } from "./door.js";

const TYPING_PAUSE_MS = 350;
const DRAFT = "zonk-draft"; // outlives a key that lapses in the middle of the form
const BEGUN = "A game that has begun keeps its rules.";

const form = $("#form");
const nameField = $("#save input");
let base, asFilled, typingTimer; // the rule set that the form came from, and its texts
let readings = 0;

const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const textOf = (field) => (field.type !== "checkbox" || field.checked ? field.value : "");
const texts = () => Object.fromEntries(all("[name]").map((field) => [field.name, textOf(field)]));
const draft = () => ({ base, texts: texts(), name: nameField.value, throw: $("#throw").value });
const isEdited = () => Boolean(asFilled) && JSON.stringify(texts()) !== asFilled;

const setCalled = (wanted) => house().rules.find(({ name }) => name === wanted);
const defaultSet = () => house().rules[0];
const nextSet = () => setCalled(house().chosen) ?? defaultSet();

// Shows the fields that matter, and what the box will play next.
function arrange() {
  const now = texts();
  const holds = ([name, values]) => (values.length ? values.includes(now[name]) : now[name]);
  for (const row of all("[data-when]")) row.hidden = !Object.entries(JSON.parse(row.dataset.when)).every(holds);
  for (const group of all("details")) group.hidden = all(".field", group).every((row) => row.hidden);
  for (const pick of all(".picks button")) pick.ariaPressed = pick.value === fieldOf(pick).value;
  const used = all(".foul").findLastIndex((foul) => [...foul.elements].some(textOf));
  all(".foul").forEach((foul, place) => (foul.hidden = place > used + 1));

  const [set, next] = [setCalled(base), nextSet()];
  $("#base").value = base;
  $("#delete").hidden = !set?.saved;
  $("#use").hidden = !set || set === next || isEdited();
  const unsaved = isEdited() ? "Your changes are not saved yet. " : "";
  $("#next").textContent = `${unsaved}The next game ${set === next ? "uses" : "still uses"} ${next.name}. ${BEGUN}`;
}

const fieldOf = (pick) => $("input", pick.closest(".field"));

function fill(texts) {
  for (const field of all("[name]")) field[field.type === "checkbox" ? "checked" : "value"] = texts[field.name] ?? "";
}

async function startFrom({ name, saved }, kept) {
  fill(await askFor("GET", `rules?${new URLSearchParams({ name })}`));
  [base, asFilled] = [name, JSON.stringify(texts())];
  nameField.value = kept?.name ?? (saved ? name : "");
  kept ? fill({ ...texts(), ...kept.texts }) : localStorage.removeItem(DRAFT);
  arrange();
  await readBack();
}

async function changeBase() {
  const wanted = setCalled($("#base").value);
  $("#base").value = base;
  if (!isEdited() || confirm(`Start again from ${wanted.name}? Your changes will be lost.`)) await startFrom(wanted);
}

function mark(slip) {
  const fields = [...all("[name]"), nameField];
  const wrong = fields.find((field) => field.name === slip?.field);
  for (const field of fields) field.ariaInvalid = field === wrong;
  wrong?.closest("details")?.setAttribute("open", "");
  (wrong?.closest(".field, #save") ?? form).after($("#slip"));
  $("#slip").textContent = slip?.message ?? "";
}

function asSlip(error) {
  if (error.status !== 422) throw error;
  return error;
}

async function readBack() {
  const reading = ++readings;
  const answer = await askFor("POST", "rules/try", draft()).catch(asSlip);
  if (reading !== readings) return;
  const slip = answer instanceof Error ? answer : undefined;
  mark(slip);
  $("#stale").hidden = !slip;
  $("#summary").textContent = slip ? "" : answer.summary;
  if (slip) return;
  for (const [name, text] of Object.entries(answer.followers)) form.elements[name].placeholder = text;
  $("#holds").replaceChildren(...list(answer.holds));
  const chapter = ([title, lines]) =>
    Object.assign(element("div", element("h3", title), element("ul", ...list(lines))), { ariaLabel: title, role: "group" });
  $("#words").replaceChildren(...Object.entries(answer.words).map(chapter));
}

function typed() {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => readBack().catch((error) => say(error.message)), TYPING_PAUSE_MS);
}

function edited() {
  localStorage.setItem(DRAFT, JSON.stringify(draft()));
  arrange();
  typed();
}

async function save() {
  const before = new Set(house().rules.map(({ name }) => name));
  clearTimeout(typingTimer); // or its answer would unmark a mistake in the name
  readings++;
  try {
    await change("Saved.", "POST", "rules", draft());
  } catch (error) {
    if (!error.field) throw error;
    say("");
    mark(error);
    $("#slip").scrollIntoView({ block: "center" });
    return;
  }
  await startFrom(house().rules.find(({ name }) => !before.has(name)) ?? setCalled(base) ?? nextSet());
  $("#next").scrollIntoView({ block: "center" }); // or the news would cover the offer to use them
}

const useRules = () => change(`The next game uses ${base}.`, "POST", `rules/use?${new URLSearchParams({ name: base })}`);

async function deleteRules() {
  const next = nextSet().name === base ? defaultSet() : nextSet();
  const words = `Deleted. The next game uses ${next.name}. ${BEGUN}`;
  await change(words, "DELETE", `rules?${new URLSearchParams({ name: base })}`);
  await startFrom(nextSet());
}

// Once the page has its key, and its first state.
export async function openRules() {
  const kept = JSON.parse(localStorage.getItem(DRAFT));
  await startFrom(setCalled(kept?.base) ?? nextSet(), kept);
}

onState(({ rules }) => {
  $("#base").replaceChildren(...rules.map(({ name }) => new Option(name, name)));
  if (base) arrange();
});
for (const pick of all(".picks button")) on(pick, "click", () => ((fieldOf(pick).value = pick.value), edited()));
on($("#base"), "change", changeBase);
on(form, "input", edited);
on(form, "submit", readBack);
on($("#throw"), "input", typed);
on($("#save"), "submit", save);
on($("#use"), "click", useRules);
on($("#delete"), "click", deleteRules);

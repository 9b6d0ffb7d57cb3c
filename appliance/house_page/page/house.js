// The house page. Names and games stay on the screen only while the box says that the key is good.
import { offerDate } from "./box.js";
import { $, askFor, house, on, onState, say, send, show, whoAwaitsAnAnswer } from "./door.js";
import "./games.js";
import { showSeats } from "./names.js";
import { openRules } from "./rules.js";

const WATCH_MS = 1000;
const GIVE_UP_MS = 8000;

let locked = false;

async function watch() {
  const [answer, before] = [whoAwaitsAnAnswer(), house()];
  try {
    if (!before && !locked) await open();
    else if (!locked) {
      const status = await (await send("GET", "status", undefined, AbortSignal.timeout(GIVE_UP_MS))).json();
      if (!status.waiting) answer?.(status.refusal);
      if (house() === before) showSeats(status); // or else a change has brought newer ones
    }
  } catch (error) {
    if (error.status !== 429) conceal(error);
  }
  setTimeout(watch, WATCH_MS);
}

function conceal(error) {
  locked = error.status === 401;
  show(undefined);
  $("#viewer").close();
  $("#live").hidden = true;
  for (const part of document.querySelectorAll("[data-private]")) part.replaceChildren();
  say(error.message);
}

function turnTo(tab) {
  for (const button of document.querySelectorAll("nav button")) {
    button.ariaCurrent = button.dataset.tab === tab;
    $(`section#${button.dataset.tab}`).hidden = button.dataset.tab !== tab;
  }
}

async function refresh() {
  const state = await askFor("GET", "state");
  locked = false;
  say("");
  show(state);
}

async function open() {
  await refresh();
  await openRules();
  await offerDate().catch((error) => say(error.message));
}

onState(({ code }) => Object.assign($("#live"), { href: code ? `/?code=${code}` : "/", hidden: false }));
for (const button of document.querySelectorAll("nav button")) {
  on(button, "click", () => (turnTo(button.dataset.tab), refresh()));
}
on(window, "hashchange", open);
$("#working").textContent = "";
turnTo("names");
watch();

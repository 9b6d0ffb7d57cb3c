// What the tabs share: asking the box, and saying what came of it.
// Names and rules are people's own text, so they only ever go in as textContent or a value.
const NEWS_MS = 6000;
const SLOW_MS = 800;
const WORKING = "Working on it…";
const SAY_YES = "Now say yes on the box. Keep a BANK button down until a list opens, then choose “A phone asks”.";

export const $ = (selector, within = document) => within.querySelector(selector);
export const copyOf = (template) => $(`template#${template}`).content.firstElementChild.cloneNode(true);
export const list = (lines) => lines.map((line) => element("li", line));

const watchers = [];
let state, newsTimer, awaitedAnswer;
let working = 0;

export const house = () => state;
export const onState = (watcher) => watchers.push(watcher);
export const whoAwaitsAnAnswer = () => awaitedAnswer;

export function show(newState) {
  state = newState;
  $("main").hidden = !state;
  if (state) for (const watcher of watchers) watcher(state);
}

export async function send(method, path, body, signal) {
  const headers = { Authorization: `Bearer ${location.hash.slice(1)}`, "Content-Type": "application/json" };
  const answer = await fetch(`/house/${path}`, { method, headers, body: JSON.stringify(body), signal }).catch(() => {
    throw new Error("The box is not answering. Is this phone on its network?");
  });
  if (answer.ok) return answer;
  const { error, field } = await answer.json().catch(() => ({ error: "The box could not do that." }));
  throw Object.assign(new Error(error), { field, status: answer.status });
}

// A wait that a person would notice says that it is one.
async function patiently(work, words = WORKING) {
  let said = false;
  const timer = setTimeout(() => {
    said = ++working;
    $("#working").textContent = words;
  }, SLOW_MS);
  try {
    return await work;
  } finally {
    clearTimeout(timer);
    if (said && !--working) $("#working").textContent = "";
  }
}

export const ask = (...request) => patiently(send(...request));
export const askFor = async (...request) => (await ask(...request)).json();

// Slow work answers 202 until it is done.
async function finished(path) {
  const answer = await send("GET", path);
  return answer.status === 202 ? finished(path) : answer;
}

export const waitFor = (path, words) => patiently(finished(path), words);

export async function download(path, name) {
  const href = URL.createObjectURL(await (await waitFor(path)).blob());
  Object.assign(element("a"), { href, download: name }).click();
}

export async function yesOnTheBox() {
  const answer = new Promise((resolve) => (awaitedAnswer = resolve));
  say("");
  const refusal = await answer;
  awaitedAnswer = undefined;
  say("");
  if (refusal) throw new Error(refusal);
}

// What cannot be undone waits for a yes on the box.
export async function change(words, ...request) {
  const answer = await ask(...request);
  let changed = await answer.json();
  if (answer.status === 202) {
    await yesOnTheBox();
    changed = await askFor("GET", "state");
  }
  show(changed);
  state.unsaved ? say(`${words} But the box is not saving, so it may not last.`) : say(words, true);
}

// With no other news, it says what the box is waiting for.
export function say(words, good = false) {
  clearTimeout(newsTimer);
  $("#news").textContent = words || (awaitedAnswer ? SAY_YES : "");
  $("#news").classList.toggle("good", good || !words);
  if (good) newsTimer = setTimeout(say, NEWS_MS, "");
}

export function on(target, type, act) {
  target.addEventListener(type, async (event) => {
    event.preventDefault();
    try {
      await act(event);
    } catch (error) {
      say(error.message);
    }
  });
}

export function element(tag, ...content) {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

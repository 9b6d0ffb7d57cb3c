// The Games tab: the hall of fame, and each past game.
import { $, copyOf, download, element, on, onState, waitFor } from "./door.js";

const REVIEWING = "Working out the chances. The first look at a game can take a minute.";

let viewed;

const save = (number, kind) => download(`games/${number}.${kind}`, `zonk-game-${number}.${kind}`);
const orElse = (rows, words) => (rows.length ? rows : [element("p", words)]);

function honourRow({ title, value, names }) {
  return element("p", element("small", title), element("b", value.toLocaleString("en-GB")), element("bdi", names.join(", ")));
}

function gameRow({ number, started, rules, outcome }) {
  const row = copyOf("game");
  $("h3", row).textContent = `Game ${number}, ${started}`;
  $("small", row).textContent = `Rules: ${rules}`;
  $("p", row).textContent = outcome;
  on($(".view", row), "click", () => view(number));
  on($(".quiet", row), "click", () => save(number, "csv"));
  return row;
}

async function view(number) {
  const srcdoc = await (await waitFor(`games/${number}.html`, REVIEWING)).text();
  $("#viewer div").replaceChildren(Object.assign(element("iframe"), { sandbox: "", title: `Game ${number}`, srcdoc }));
  viewed = number;
  $("#viewer").showModal();
}

onState(({ honours, games }) => {
  $("#honours").replaceChildren(...orElse(honours.map(honourRow), "Nobody holds a record yet."));
  $("#past").replaceChildren(...(Array.isArray(games) ? orElse(games.map(gameRow), "No games yet.") : [element("p", games)]));
});
on($("#keep"), "click", () => save(viewed, "html"));

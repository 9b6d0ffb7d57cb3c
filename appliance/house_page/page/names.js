// The Names tab. A row that has not changed is left alone, with whatever is being typed in it.
import { $, change, copyOf, element, house, on, onState } from "./door.js";

const changePeople = (asked, words) => change(words, "POST", "people", asked);

function keepRows(parent, items, keyOf, makeRow) {
  const old = new Map([...parent.children].map((row) => [row.key, row]));
  const rows = items.map((item) => old.get(keyOf(item)) ?? Object.assign(makeRow(item), { key: keyOf(item) }));
  for (const row of old.values()) if (!rows.includes(row)) row.remove();
  rows.forEach((row, place) => parent.children[place] === row || parent.insertBefore(row, parent.children[place]));
  return rows;
}

export function showSeats({ inGame, seats }) {
  const rows = keepRows($("#seats"), seats, ({ seat }) => seat, seatRow);
  seats.forEach(({ name }, place) => {
    const input = $("input", rows[place]);
    if (input.value === input.defaultValue && input.value !== name) input.value = name;
    input.defaultValue = name;
  });
  $("#seats-note").textContent = seatsNote(inGame, seats);
}

function seatsNote(inGame, seats) {
  if (inGame) return "A game keeps the names that it began with. Rename a regular below for the next one.";
  const waiting = seats.filter(({ offered }) => offered);
  if (waiting.length) return waiting.map(({ seat, offered }) => `Seat ${seat}: press ROLL to be ${offered}.`).join(" ");
  return "Press ROLL on the box to join, and your seat appears here.";
}

function seatRow({ seat }) {
  const row = copyOf("seat");
  const input = $("input", row);
  $("b", row).textContent = `Seat ${seat}`;
  Object.assign(input, { ariaLabel: `Name at seat ${seat}`, onfocus: () => input.select() });
  on(row, "submit", async () => {
    const name = input.value;
    await changePeople({ type: "name-seat", seat, name }, "Done. Look at the box.");
    if (input.value === name) row.reset(); // to the name as the box has it
  });
  return row;
}

function regularRow({ id, name, figures }) {
  const row = copyOf("regular");
  const [renamed, into] = [$(".rename input", row), $("select", row)];
  $("bdi", row).textContent = renamed.value = name;
  $("small", row).textContent = `won ${figures.Wins} of ${figures.Games}`;
  $("dl", row).append(...Object.entries(figures).flatMap(([what, figure]) => [element("dt", what), element("dd", figure)]));
  row.ontoggle = () => {
    const others = house().regulars.filter((other) => other.id !== id);
    into.replaceChildren(new Option("Is really…", ""), ...others.map((other) => new Option(other.name, other.id)));
  };
  on($(".rename", row), "submit", () => changePeople({ type: "rename", regular: id, name: renamed.value }, "Renamed."));
  on($(".merge", row), "submit", () => changePeople({ type: "merge", regular: id, into: into.value }, "Merged."));
  on($(".forget", row), "click", () => changePeople({ type: "forget", regular: id }, "Forgotten."));
  return row;
}

onState((state) => {
  showSeats(state);
  keepRows($("#regulars"), state.regulars, JSON.stringify, regularRow);
  $("#known").replaceChildren(...state.regulars.map(({ name }) => new Option(name)));
});
on($("#add"), "submit", async ({ target }) => {
  await changePeople({ type: "add", name: $("input", target).value }, "Added.");
  target.reset();
});

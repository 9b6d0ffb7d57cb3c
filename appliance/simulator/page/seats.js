// The seats round the hub: their places, names, lamps and key caps.
const KEYS = ["asd", "jkl", "qwe", "uio", "zxc", "bnm"];
const PLACES = {
  2: ["front", "back"],
  3: ["front", "back-left", "back-right"],
  4: ["front", "left", "back", "right"],
  5: ["front", "front-left", "back-left", "back-right", "front-right"],
  6: ["front", "front-left", "back-left", "back", "back-right", "front-right"],
};

const box = document.getElementById("box");
let seats = [];

export function build({ seats: count, longPress }) {
  for (const seat of seats) seat.remove();
  seats = PLACES[count].map((place, index) => makeSeat(index + 1, place, count));
  box.dataset.seats = count;
  box.style.setProperty("--long-press", `${longPress}ms`);
  box.append(...seats);
}

function makeSeat(number, place, count) {
  const seat = document.getElementById("seat").content.firstElementChild.cloneNode(true);
  Object.assign(seat.dataset, { seat: number, place });
  seat.querySelector(".number").textContent = number;
  seat.querySelectorAll(".arcade").forEach((button, index) => {
    const key = KEYS[number - 1][index];
    Object.assign(button.dataset, { seat: number, key });
    button.querySelector("kbd").textContent = key.toUpperCase();
    button.setAttribute("aria-label", `Seat ${number} ${button.value.toUpperCase()}`);
    button.setAttribute("aria-keyshortcuts", key);
  });
  // On a phone, clockwise is up the left column and down the right, with the hub in row 2.
  const half = Math.ceil(count / 2);
  const fromTop = number <= half ? half - number : number - half - 1;
  seat.style.setProperty("--cell", `${fromTop ? fromTop + 2 : 1} / ${number <= half ? 1 : 2}`);
  return seat;
}

export function name(names) {
  seats.forEach((seat, index) => {
    seat.classList.toggle("empty", names[index] === null);
    seat.querySelector(".name").textContent = names[index] ?? "ROLL to join";
  });
  box.classList.toggle("deserted", names.every((name) => name === null));
}

export function light(lit) {
  seats.forEach((seat, index) => seat.classList.toggle("lit", lit.seats.includes(index + 1)));
  document.getElementById("hits-lamp").classList.toggle("lit", lit.hits);
}

// The contacts that are closed, whoever is pressing: this page, another, or a script.
export function sink(closed) {
  for (const button of box.querySelectorAll(".arcade")) {
    const isThis = ([seat, name]) => seat === Number(button.dataset.seat) && name === button.value;
    button.classList.toggle("down", closed.some(isThis));
  }
}

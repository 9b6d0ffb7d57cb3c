// Keeps a socket open to the box, and hands each piece of news to the part that shows it.
import * as buzzer from "./buzzer.js";
import * as hands from "./hands.js";
import * as oled from "./oled.js";
import * as seats from "./seats.js";
import * as tray from "./tray.js";

const RETRY_MS = 700;
const status = document.getElementById("status");
const sheet = document.getElementById("sheet");
let socket;
let poweredOff = false;

// In this order, since the seats must be built before they are named or lit.
const SHOW = {
  build: seats.build,
  names: seats.name,
  lit: seats.light,
  down: seats.sink,
  pixels: oled.draw,
  contrast: oled.dim,
  tones: buzzer.play,
  tray: tray.show,
  trayChosen: tray.choose,
  poweredOff: (off) => (poweredOff = off),
  sheet(html) {
    sheet.innerHTML = html; // the server's template has escaped every name
    showTotals();
  },
};

function connect() {
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onmessage = ({ data }) => {
    const news = JSON.parse(data);
    for (const [key, show] of Object.entries(SHOW)) if (key in news) show(news[key]);
    if (news.build) say("");
  };
  socket.onclose = () => {
    hands.letGo();
    buzzer.hush();
    seats.light({ seats: [], hits: false });
    seats.sink([]);
    say(`${poweredOff ? "Powered off." : "The simulator has stopped."}\nRun zonk sim to carry on.`);
    setTimeout(connect, RETRY_MS);
  };
}

function showTotals() {
  sheet.scrollTop = sheet.scrollHeight;
}

function say(trouble) {
  if (status.textContent !== trouble) status.textContent = trouble;
  document.body.classList.toggle("connected", !trouble);
}

hands.listen((press) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(press)));
new ResizeObserver(showTotals).observe(sheet);
connect();

// Keeps the board up to date. The box answers when it has a newer edition, or with 204 after a while.
const GIVE_UP_MS = 12000;
const RETRY_MS = 1500;
const FORGET_MS = 60000; // a game does not stay up on the TV after its box has gone
const SMALLEST_PX = 9;
const code = new URLSearchParams(location.search).get("code") || "";
const all = (selector) => Array.from(document.querySelectorAll(selector));
const part = (name) => document.getElementById(name);
let seen = "";
let heardAt = Date.now();

// The truth goes up first, and any moment is added to it.
function show({ edition, parts, bulletins }) {
  const lanes = whereTheLanesAre();
  for (const [name, html] of Object.entries(parts)) part(name).innerHTML = html;
  showFollowed();
  if (seen) moveLanesFrom(lanes);
  for (const bulletin of bulletins) {
    present(bulletin);
    call(bulletin, followedSeat());
  }
  fit();
  seen = edition;
}

// Only the browser knows how wide its font is.
function fit() {
  const texts = all(".fit");
  for (const text of texts) text.style.fontSize = "";
  const sizes = texts.map((text) => (0.97 * parseFloat(getComputedStyle(text).fontSize) * text.clientWidth) / text.scrollWidth);
  const tooWide = texts.map((text) => text.scrollWidth > text.clientWidth);
  texts.forEach((text, place) => tooWide[place] && (text.style.fontSize = `${Math.max(sizes[place], SMALLEST_PX)}px`));
}

// It is kept in the address, which outlives a reload.
function followedSeat() {
  const seat = location.hash.slice(1);
  return all("#seats option").some((option) => option.value === seat) ? seat : "";
}

function showFollowed() {
  part("seats").value = followedSeat();
  for (const card of all("#followed p")) card.hidden = card.dataset.seat !== followedSeat();
}

function lose() {
  part("lost").hidden = false;
  seen = ""; // so that nothing that was missed is played on coming back
  present({ undone: true, banners: [] });
  if (Date.now() > heardAt + FORGET_MS) for (const each of all("#board > *, #seats")) each.innerHTML = "";
}

async function refresh() {
  // A box that loses power closes no connection, so only a timer can tell.
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), GIVE_UP_MS);
  let pause = RETRY_MS;
  try {
    const response = await fetch(`board?${new URLSearchParams({ code, seen })}`, { signal: request.signal });
    if (response.status === 403) return location.reload(); // which asks for the new code
    if (!response.ok) throw new Error(response.statusText);
    if (Date.now() > heardAt + GIVE_UP_MS && seen) seen = ""; // the phone was asleep, so this answer may be old
    else if (response.status === 200) show(await response.json());
    part("lost").hidden = true;
    heardAt = Date.now();
    pause = 1000 * response.headers.get("Retry-After");
  } catch (error) {
    lose();
  }
  clearTimeout(timer);
  setTimeout(refresh, pause);
}

part("seats").addEventListener("change", () => {
  history.replaceState(null, "", `#${part("seats").value}`);
  showFollowed();
  fit();
});
addEventListener("resize", fit);
refresh();

// What moves: dice as they land, lanes as they change, and a banner for each moment.
const BANNER_MS = { bank: 2000, win: 5000, last_round: 4500 };
const USUAL_BANNER_MS = 3000;
const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
let bannerTimer;

function present({ banners, threw, undone }) {
  if (threw) for (const dice of all("#stage .dice")) dice.classList.add("landing");
  if (undone || threw || banners.length) showBanners(banners);
}

function showBanners([first = "", ...rest]) {
  clearTimeout(bannerTimer);
  part("banners").innerHTML = first;
  const occasion = first && part("banners").firstElementChild.classList[1];
  document.body.dataset.occasion = occasion;
  fit();
  if (first) bannerTimer = setTimeout(showBanners, BANNER_MS[occasion] || USUAL_BANNER_MS, rest);
}

function whereTheLanesAre() {
  const place = (lane) => ({ top: lane.offsetTop, run: lane.querySelector(".run").style.width });
  return new Map(all(".lane").map((lane) => [lane.dataset.player, place(lane)]));
}

function moveLanesFrom(before) {
  const timing = { duration: 500, easing: "ease-out" };
  for (const lane of mayMove() ? all(".lane") : []) {
    const was = before.get(lane.dataset.player);
    const run = lane.querySelector(".run");
    if (was && was.top !== lane.offsetTop) lane.animate({ transform: [`translateY(${was.top - lane.offsetTop}px)`, "none"] }, timing);
    if (was && was.run !== run.style.width) run.animate({ width: [was.run, run.style.width] }, timing);
  }
}

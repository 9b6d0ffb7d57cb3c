// The piezo. Each change of pitch carries the box's own time, so a tune keeps its rhythm however it arrives.
const VOLUME = 0.05;
const LEAD = 0.06; // seconds of slack for news that comes unevenly
const LONGEST_NOTE = 2; // so that a box which hangs does not whistle for ever

const mute = document.getElementById("mute");
const grille = document.getElementById("buzzer");
let audio, wave, gate;
let offset = -Infinity; // from the box's clock to the audio's
let muted = localStorage.getItem("muted") === "true";

// A browser allows sound only once its user has done something.
function wake() {
  if (!audio) {
    audio = new AudioContext();
    wave = new OscillatorNode(audio, { type: "square" });
    gate = new GainNode(audio, { gain: 0 });
    wave.connect(new BiquadFilterNode(audio, { frequency: 6000 })).connect(gate).connect(audio.destination);
    wave.start();
  }
  audio.resume();
}

export function play(tones) {
  grille.classList.toggle("sounding", tones.at(-1).hertz !== null);
  if (muted || audio?.state !== "running") return;
  const slack = tones[0].at / 1000 + offset - audio.currentTime;
  if (slack < 0 || slack > 4 * LEAD) offset = audio.currentTime + LEAD - tones[0].at / 1000;
  for (const { at, hertz } of tones) {
    const when = at / 1000 + offset;
    wave.frequency.cancelScheduledValues(when);
    gate.gain.cancelScheduledValues(when);
    if (hertz) wave.frequency.setValueAtTime(hertz, when);
    gate.gain.setTargetAtTime(hertz ? VOLUME : 0, when, 0.001);
    gate.gain.setValueAtTime(0, when + LONGEST_NOTE);
  }
}

export function hush() {
  grille.classList.remove("sounding");
  gate?.gain.cancelScheduledValues(0).setValueAtTime(0, audio.currentTime);
}

mute.setAttribute("aria-pressed", muted);
mute.addEventListener("click", () => {
  muted = !muted;
  localStorage.setItem("muted", muted);
  mute.setAttribute("aria-pressed", muted);
  hush();
});
for (const gesture of ["pointerdown", "pointerup", "keydown"]) addEventListener(gesture, wake, true);

// The caller. A voice that is not on this device would send the names to a server, so then it only chimes.
const STALE_MS = 6000;
const callerButton = document.getElementById("caller");
const speech = window.speechSynthesis;
let audio; // while the caller is on
let unsaid = [];
let calledAt = 0;

function localVoice() {
  const voices = speech ? speech.getVoices().filter((voice) => voice.localService && /^en/i.test(voice.lang)) : [];
  return voices.find((voice) => voice.default) || voices[0];
}

// Newer news drops what is still unsaid. The sentence in hand is finished, unless it has been undone.
function call({ shouts, undone }, seat) {
  if (!audio) return;
  const ours = shouts.filter(({ seats }) => !seat || seats.includes(Number(seat)));
  if (!localVoice()) return ours.some(({ summons }) => summons) && chime();
  unsaid = ours.map(({ words }) => words);
  if (undone || Date.now() > calledAt + STALE_MS) speech.cancel();
  calledAt = Date.now();
  sayNext();
}

function sayNext() {
  if (speech.speaking || speech.pending || !unsaid.length || Date.now() > calledAt + STALE_MS) return;
  const [utterance, voice] = [new SpeechSynthesisUtterance(unsaid.shift()), localVoice()];
  if (!voice) return;
  const next = () => setTimeout(sayNext);
  speech.speak(Object.assign(utterance, { voice, lang: voice.lang, rate: 1.05, onend: next, onerror: next }));
}

function chime() {
  audio.resume();
  [784, 1047].forEach((hertz, place) => {
    const [tone, volume, at] = [audio.createOscillator(), audio.createGain(), audio.currentTime + 0.18 * place];
    tone.frequency.value = hertz;
    volume.gain.setValueAtTime(0.4, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.7);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.7);
  });
}

function labelCaller() {
  callerButton.setAttribute("aria-pressed", Boolean(audio));
  callerButton.textContent = !audio ? "Turn caller on" : localVoice() ? "Caller is on" : "Chime is on";
}

// A browser makes sound only once it has done so within a tap.
callerButton.addEventListener("click", () => {
  call({ shouts: [], undone: true }, "");
  if (audio) audio.close();
  audio = audio ? undefined : new (window.AudioContext || window.webkitAudioContext)();
  call({ shouts: [{ words: "Caller on", summons: true }] }, "");
  labelCaller();
});
if (speech) speech.onvoiceschanged = labelCaller;
labelCaller();
localVoice(); // asking is what makes a browser load them

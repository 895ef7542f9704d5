// The bell, a Bunco's cheer, and words for a screen reader. None of it ever blocks a tap.

const element = (id) => document.getElementById(id);
let audio;

export const isMuted = () => localStorage["bunco.muted"] === "yes";
export const toggleSound = () => (localStorage["bunco.muted"] = isMuted() ? "no" : "yes");

// A bell that can't sound within this long stays silent, so that it never ends the wrong round.
const TOO_LATE_MS = 500;

// Browsers allow sound only after a tap.
addEventListener("click", () => {
  if (isMuted()) return;
  // Or an iPhone in silent mode plays nothing.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  (audio ??= new AudioContext()).resume();
});
// Locking the screen interrupts it.
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());

async function sound(notes) {
  if (!audio || isMuted()) return;
  const due = Date.now();
  if (audio.state !== "running") await audio.resume();
  if (Date.now() - due > TOO_LATE_MS) return;
  const out = new GainNode(audio);
  out.connect(audio.destination);
  // If it is interrupted, the rest must not play later.
  audio.onstatechange = () => audio.state === "running" || out.disconnect();
  for (const [delay, frequency, loudness, seconds, type] of notes) {
    const at = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency, type });
    const volume = new GainNode(audio);
    tone.connect(volume).connect(out);
    volume.gain.setValueAtTime(loudness, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
    tone.start(at);
    tone.stop(at + seconds);
  }
}

const BELL = [0, 0.22, 0.44].flatMap((delay) => [[delay, 1175, 0.4, 1.6], [delay, 2360, 0.2, 1], [delay, 3170, 0.12, 0.6]]);
// A rising fanfare, which nobody will take for the bell.
const FANFARE = [523, 659, 784, 1047, 784, 1047].map((pitch, n) => [n * 0.12 + (n > 3) * 0.12, pitch, 0.6, n > 4 ? 1.6 : 0.5, "triangle"]);

const timers = {};
function showBriefly(id, words, ms) {
  element(id).lastElementChild.textContent = words;
  element(id).hidden = false;
  clearTimeout(timers[id]);
  timers[id] = setTimeout(() => {
    element(id).hidden = true;
    // Or a screen reader would not notice the same words next round.
    if (element("alert").textContent === words) element("alert").textContent = "";
  }, ms);
  element("alert").textContent = words;
}

export function ring(words) {
  showBriefly("ring", words, 1800);
  sound(BELL);
}

export function cheer(name, tables) {
  showBriefly("cheer", `Bunco, ${name}!`, 2800);
  // A party has too many Buncos for every pad to play it.
  if (tables < 7 || element("caption")) sound(FANFARE);
}

export const toast = (words) => showBriefly("toast", words, 7000);

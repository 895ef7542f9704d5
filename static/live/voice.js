// The emcee's voice, which one tab has at a time. See games/voice.html.
import { isMuted, toggleSound } from "./effects.js";

const speech = window.speechSynthesis;
const form = () => document.getElementById("voice");
export const choice = () => sessionStorage[form()?.action];
export const isMine = () => choice() && choice() === form().dataset.voice;
export const stop = () => speech?.cancel();

// Other voices send the names to a server. Apple lists joke voices before Samantha.
export function localVoice() {
  const voices = speech?.getVoices().filter((v) => v.localService && /^en/.test(v.lang)) ?? [];
  return voices.find((v) => /Samantha/.test(v.name)) ?? voices.find((v) => v.default) ?? voices[0];
}

export function say(words) {
  const voice = localVoice();
  if (!voice || !isMine() || isMuted()) return;
  speech.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice, lang: voice.lang }));
}

addEventListener("say", ({ detail }) => (detail ? say(detail) : stop()));
// Safari speaks only once it has done so during a tap.
addEventListener("click", () => say(""), { once: true });
addEventListener("click", ({ target }) => {
  const greeting = target.closest("[data-greeting]")?.dataset.greeting;
  if (greeting === undefined) return;
  const body = new FormData(form());
  body.set("voice", (form().dataset.voice = sessionStorage[form().action] = greeting && `${Math.random()}`));
  fetch(form().action, { method: "POST", body }).catch(() => {});
  if (greeting && isMuted()) toggleSound();
  stop();
  say(greeting);
});
localVoice(); // The list may load only once it is asked for.

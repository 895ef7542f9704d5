// Asks for the news when a round opens or a roll is entered, and tells it.
import { night } from "./screen.js";
import { choice, isMine, localVoice, say, stop } from "./voice.js";

// Time for the bell to fade, and to undo a slip.
const [ROUND_MS, ROLL_MS] = [1200, 4000];
const [form, offer, caption] = ["voice", "offer", "caption"].map((id) => document.getElementById(id));
let was, told, shown, timer;
// Rolls that are waiting their turn. If the round ends first, they are told as the next opens.
const untold = new Set();

const rolls = (state) => state.buncos?.map(({ id }) => id) ?? [];
const stands = ({ round, about }) =>
  night.state.stage === "playing" && round === night.state.round &&
  (!about || (rolls(night.state).includes(about) && !night.pending.some(({ tap }) => tap === about)));

async function announce(about, missed = []) {
  const query = new URLSearchParams(missed.map((id) => ["untold", id]));
  const news = await fetch(`${night.base}news/?${query}`).then((answer) => answer.json()).catch(() => ({}));
  if (!was || !stands(news) || (night.state.voice && !isMine())) return;
  const line = news.about === about && told !== news.round ? news.line : "";
  if (about && !line) return;
  if (line) told = news.round;
  shown = { ...news, about };
  const late = news.late ? `${news.late} ` : "";
  say(about ? line : `${late}${news.call} ${line}`);
  caption.textContent = (late + line).trim();
  clearTimeout(timer);
  timer = setTimeout(() => (caption.textContent = ""), about ? 9000 : 16000);
}

function draw() {
  const { round, stage, voice } = night.state;
  if (!form) return;
  if (voice !== was?.voice) form.dataset.voice = voice ?? "";
  form.hidden = !voice && (stage === "none" || stage === "closed" || !localVoice());
  offer.hidden = form.hidden || round > 1 || !!voice || choice() !== undefined;
}

function follow() {
  const { state } = night;
  draw();
  if (!isMine()) stop();
  if (shown && !stands(shown)) (shown = stop()), (caption.textContent = "");
  if (was && state.round > was.round) {
    clearTimeout(timer);
    timer = setTimeout(announce, ROUND_MS, "", told === was.round ? [] : [...untold]);
    untold.clear();
  } else if (was?.round === state.round && told !== state.round) {
    for (const id of rolls(state).filter((id) => !rolls(was).includes(id))) {
      untold.add(id);
      setTimeout(() => untold.delete(id) && announce(id), ROLL_MS);
    }
  }
  // What happens while out of touch is not news.
  was = night.online && night.heardFromServer && state;
}

follow();
night.addEventListener("change", follow);
document.addEventListener("visibilitychange", () => (was = stop()));
offer?.addEventListener("click", () => (offer.hidden = true, (sessionStorage[form.action] ??= "")));
window.speechSynthesis?.addEventListener("voiceschanged", draw);

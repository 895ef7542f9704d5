// Shows the prizes one at a time. It goes by the server's clock alone, so every screen is in step,
// and one that is reloaded carries on from where the others are.
import { serverTime } from "./clock.js";

const TICK_MS = 100;

const openedAt = Date.now();
const say = (detail) => dispatchEvent(new CustomEvent("say", { detail }));
let timer;
let lastCue;

// Call it whenever the page may have a reveal in it.
export function reveal() {
  clearTimeout(timer);
  const stage = document.querySelector(".reveal[data-ends]");
  if (!stage) return;
  timer = setTimeout(reveal, TICK_MS);
  const now = serverTime();
  const cards = [...stage.querySelectorAll(".winners .winner")];
  for (const card of cards) card.toggleAttribute("data-veiled", now < card.dataset.named);
  if (now >= stage.dataset.ends) return stage.removeAttribute("data-ends");
  const [card] = cards.filter(({ dataset }) => dataset.starts <= now).sort((a, b) => b.dataset.starts - a.dataset.starts);
  if (!card) return;
  const { starts, named, opening, line } = card.dataset;
  const [cue, words] = now < named ? [starts, opening] : [named, line];
  const spotlight = stage.querySelector(".spotlight");
  if (spotlight.dataset.cue === cue) return;
  spotlight.dataset.cue = cue;
  spotlight.replaceChildren(card.cloneNode(true));
  // A line from before the page was opened has been heard already.
  if (cue !== lastCue && now - cue < (Date.now() - openedAt) / 1000) say(words);
  lastCue = cue;
}

// What every live screen shares: the header, the bell and the cheer, questions, and being out of touch.
import { bind, onTap } from "./bind.js";
import { knowsTime, serverTime } from "./clock.js";
import { keepAwake, keepForOffline, reloadWhenOutdated } from "./device.js";
import { cheer, isMuted, ring, toast, toggleSound } from "./effects.js";
import { Night } from "./night.js";
import { roundNow, tableNow } from "./table.js";

export const page = JSON.parse(document.getElementById("page").textContent);
export const night = new Night(page.base, page.state);
// A page that was kept for when there is no signal is out of touch from the start.
if (knowsTime() && serverTime() - page.drawnAt > 60) night.online = false;

const dialog = document.getElementById("question");
const questions = [];
let draw;

export const plural = (n, word) => `${n} ${word}${n === 1 ? "" : "s"}`;

// Resolves to the chosen option's value, or to null. Questions take turns, so none is lost.
export function choose(title, options) {
  return new Promise((resolve) => {
    const key = `${questions.length} ${performance.now()}`;
    questions.push({ question: title, options: options.map(([label, value]) => ({ label, value, key })), resolve });
    draw();
    document.querySelector(".menu").open = false;
    if (!dialog.open) dialog.showModal();
  });
}

function answer(value) {
  const asked = questions.shift();
  asked?.resolve(value);
  // Three results that wait on the same doubt need only one answer.
  while (asked && questions[0]?.question === asked.question) questions.shift().resolve(value);
  if (!questions.length) dialog.close();
  draw();
}

function trouble() {
  const waiting = night.outbox.waiting(page.base).length;
  const taps = waiting ? ` ${plural(waiting, "tap")} waiting.` : " Trying again.";
  return night.inTouch ? "" : `No signal.${taps}`;
}

export function subtitle({ stage, target, endsAt, round, rounds }) {
  if (stage !== "playing") return "";
  const left = Math.ceil((endsAt - serverTime()) / 60);
  const clock = left > 0 ? `${left} min left` : "Time’s up: last round?";
  // A club that plays by the clock has less need to be told the number.
  return endsAt ? clock : (round === rounds ? "Last round! " : "") + `Rolling for ${target}s`.replaceAll(" ", "\u00a0");
}

const minutesAndSeconds = (n) => `${Math.floor(n / 60)}:${String(n % 60).padStart(2, "0")}`;

const BETWEEN = {
  none: "Play hasn’t started yet. This screen will wake up by itself.",
  seating: "The seats are being drawn. This screen will wake up by itself.",
  prizes: "That was the last round. Prizes are next!",
  closed: "That’s the night!",
};

// Sends `unring`, once she knows which of these tables' results would go. The server asks too, about
// any that this screen has yet to hear of.
export async function takeBackBell(from, tables, fields) {
  const done = tables.filter((table) => tableNow(night, table).winner !== null);
  const where = done.length > 3 ? plural(done.length, "table") : done.map(({ name }) => name.toLowerCase()).join(", ");
  const { heard } = roundNow(night);
  const question = `Everyone plays on, so that clears who won (${where}). Take back the bell?`;
  const sure = done.length ? await choose(question, [["Yes", true]]) : undefined;
  if (sure !== null) night.send("unring", from, { heard, sure, ...fields });
}

// The tables whose results went when this round's bell was taken back.
let cleared = [];
function explain(was, state) {
  if (state.bell !== null || state.round !== was.round || state.ringsAt !== was.ringsAt) cleared = [];
  if (state.round < was.round) toast(`Back to ${state.title.toLowerCase()}, to put something right.`);
  const stopped = was.ringsAt && !state.ringsAt;
  if (state.round !== was.round || (was.bell === null && !stopped) || state.bell !== null) return;
  cleared = was.tables.filter(({ seating }) => was.play[seating].winner !== null).map(({ number }) => number);
  night.namedWinnerIn = null;
  const results = cleared.length ? ", and this round’s results with it" : "";
  toast(stopped ? `The clock was taken back${results}. It starts over at the bell.` : `The bell was taken back${results}. Play on!`);
}

// On paper the bell opens the next round, so one that is heard late would end the wrong round.
const STALE_BELL_SECONDS = 5;
let last;
function react(state, round) {
  if (last?.state.play && state.stage === "playing") explain(last.state, state);
  const cheered = Math.max(state.cheer?.version ?? 0, last?.cheered ?? 0);
  if (last && cheered > last.cheered && state.stage === "playing") cheer(state.cheer.name, state.tables.length);
  if (state.paper?.rangAt > last?.state.paper?.rangAt) {
    const hasRung = last.rung || last.number > last.state.round;
    if (!hasRung && serverTime() - state.paper.rangAt < STALE_BELL_SECONDS) ring("Bell!");
  } else if (last?.number === round.number && state.stage === "playing") {
    // The hostess's first winner tells the other screens that the real bell has rung.
    const hers = night.namedWinnerIn === state.round;
    // A bell that the server wouldn't take back has not rung again.
    const known = state.bell !== null && state.bell === last.state.bell;
    if (round.rung && !last.rung && !hers && !known) ring("Bell!");
    else if (round.started && !last.started && state.startingBell) ring("Roll!");
  }
  last = { ...round, cheered, state };
}

// `view` turns the night into what the page's data- attributes name.
export function show(view, handlers = {}) {
  let first = true;
  let tick;
  draw = () => {
    const { state } = night;
    const round = roundNow(night);
    const playing = state.stage === "playing";
    const problem = trouble();
    react(state, round);
    clearTimeout(tick);
    tick = setTimeout(draw, playing && round.ticking ? (round.left % 1) * 1000 + 10 : 20000);
    const model = {
      ...questions[0],
      playing,
      title: playing ? state.title : "Bunco night",
      subtitle: subtitle(state),
      finale: playing && (state.round === state.rounds || serverTime() >= (state.endsAt ?? Infinity)),
      target: state.target,
      clock: playing && state.seconds && minutesAndSeconds(Math.ceil(round.left)),
      low: round.left <= 10,
      trophies: state.trophies,
      anyTrophy: !problem && playing && state.trophies.length > 0,
      problem,
      sound: isMuted() ? "Turn sound on" : "Turn sound off",
      between: BETWEEN[state.stage],
      over: state.stage === "prizes" || state.stage === "closed",
      closed: state.stage === "closed",
      ...view({ state, round, playing, cleared }),
    };
    bind(document.body, model, { first });
    first = false;
  };
  onTap({
    ...handlers,
    sound: () => (toggleSound(), draw()),
    pick: ({ value }) => answer(value),
    cancel: () => answer(null),
  });
  dialog.addEventListener("close", () => {
    if (!dialog.open) for (const { resolve } of questions.splice(0)) resolve(null);
    draw();
  });
  night.addEventListener("change", draw);
  night.addEventListener("answer", async ({ detail: { action, answer: reply } }) => {
    if (reply.status !== "unsure") toast(reply.message);
    else if (await choose(reply.message, [["Yes", true]])) night.send(action.type, action, { ...action, sure: true });
  });
  // What the last page had to say, such as who comes in next, would soon be untrue if it stayed.
  const notices = [...document.querySelectorAll("main > .notice")].map((notice) => (notice.remove(), notice.textContent));
  // A toast is easy to miss, so static/instant.js says this again on the next ordinary page.
  if (sessionStorage.unsaved) notices.push(sessionStorage.unsaved);
  if (notices.length) toast(notices.join(" "));
  draw();
  keepAwake();
  keepForOffline(night);
  reloadWhenOutdated(night);
  return draw;
}

// For a screen that runs the night: it follows the night to its next page, and says what is held.
export function runsTheRoom(state, { paper }) {
  if (state.stage === "closed") goOnTo("winners/");
  else if (state.paper?.collecting) goOnTo("totals/");
  else if (state.stage === "prizes" && page.hostess) goOnTo("prizes/");
  else if (state.stage === "playing" && paper !== Boolean(state.paper)) goOnTo(page.member ? "host/" : "");
  return { held: state.held > 0 && `${plural(state.held, "tap")} to check` };
}

// Leaves for another page, but never with a question open or a tap still waiting.
export function goOnTo(path) {
  // An answer becomes a tap only after the screen has been drawn.
  setTimeout(() => {
    if (!night.heardFromServer || !night.online || night.pending.length || questions.length) return;
    sessionStorage["bunco.cameFrom"] = location.pathname;
    location.replace(page.base + path);
  });
}

// The board for the whole room, from the welcome to the winners. It only watches.
import { play as animate } from "../moment.js";
import { board } from "./board.js";
import { reveal } from "./reveal.js";
import { goOnTo, night, page, show } from "./screen.js";
import { drawLeaders, onNewTally } from "./tally.js";

const TITLES = { seating: "Take your seats", prizes: "Time for prizes", closed: "The winners" };
const PAGE_MS = 8000;
// With one tablet, nothing says when the room has sat down.
const TO_SIT_DOWN_MS = 60000;
// At a party's halftime, the races and the next seats take turns.
const TURN_MS = 20000;

// A member with no seat yet watches on her phone, and goes on to her own pages.
const onHerPhone = location.search === "?until-seated";

const aToZ = (tables) =>
  tables
    .flatMap(({ seats, number }) => seats.filter(Boolean).map((name) => ({ name, number })))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));

let seatings;
// A swap leaves most tables as they were, and a draw none.
function noticeTheDraw({ stage, tables }) {
  const now = tables.map(({ seating }) => seating);
  if (stage === "seating" && seatings && !now.some((id) => seatings.includes(id))) animate(document.querySelector(".board"));
  seatings = now;
}

let seatedFor;
let seatedAt;
let calledAt = -Infinity;
// Whether people are still finding their seats, which they can't do until the round may start.
function areMoving({ stage, round, dessert, startingBell, play, buncos }, { started, rung }) {
  const held = !started && (stage === "seating" || dessert || startingBell);
  const isNew = seatedFor ? round !== seatedFor : !started || (!buncos.length && Object.values(play).every(({ pencil }) => !pencil));
  if (held || isNew) calledAt = Date.now();
  if (round !== seatedFor) [seatedFor, seatedAt] = [round, Date.now()];
  return !rung && !(started && startingBell) && Date.now() - calledAt < TO_SIT_DOWN_MS;
}

show(({ state, round, playing }) => {
  if (onHerPhone && (state.stage === "prizes" || state.stage === "closed")) goOnTo(state.paper?.collecting ? "play/" : "winners/");
  if (onHerPhone && state.tables.some(({ people }) => people.includes(page.member))) goOnTo("pad/");
  noticeTheDraw(state);
  const drawn = state.stage === "seating";
  const always = { between: false, stage: state.stage, title: playing ? state.title : (TITLES[state.stage] ?? "Bunco night") };
  if (!playing && !drawn) return { ...always, middle: true };
  const model = board({ state, round });
  const party = model.size === "party";
  const halftime = playing && state.dessert && !round.started;
  const moving = areMoving(state, round);
  const finder = party && moving && (!halftime || Math.floor((Date.now() - seatedAt) / TURN_MS) % 2 === 1);
  return {
    ...model,
    ...always,
    halftime: halftime && !finder,
    finder,
    places: finder ? aToZ(state.tables) : [],
    moving: playing && moving && !party && Boolean(model.stay),
    middle: playing && !finder,
    cards: party || halftime ? [] : model.cards,
    rung: round.rung,
  };
});

let thrown;
onNewTally(night, async (middle) => {
  await drawLeaders(night, middle);
  const dice = middle.querySelector("[data-moment]");
  const id = Number(dice?.dataset.moment ?? 0);
  // Taking a roll-off back uncovers an older one, which has been seen.
  if (id > thrown) animate(dice);
  thrown = Math.max(id, thrown ?? 0);
  reveal();
});

// Nobody can scroll a TV, so what is too long for it turns its own pages.
let pagedIn;
let turnAt;
setInterval(() => {
  const box = document.querySelector(".pages:not([hidden])");
  if (!box) return;
  // Each stage starts at its top, and a reveal stays there.
  if (pagedIn !== night.state.stage || box.querySelector("[data-ends]")) box.scrollTop = 0;
  else if (Date.now() < turnAt) return;
  else box.scrollTop = box.scrollTop + box.clientHeight < box.scrollHeight - 2 ? box.scrollTop + box.clientHeight * 0.85 : 0;
  pagedIn = night.state.stage;
  turnAt = Date.now() + PAGE_MS;
}, 1000);

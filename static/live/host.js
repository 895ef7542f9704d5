// The hostess's screen, which can run the whole night by itself.
import { board } from "./board.js";
import { mark, otherMarks, unmark } from "./rolls.js";
import { choose, night, plural, runsTheRoom, show, takeBackBell } from "./screen.js";

// At a party the tables still playing come first, but not while she is in the middle of tapping.
const HANDS_OFF_MS = 2000;
let touchedAt = -Infinity;
let order = [];

const send = (type, table, fields) => night.send(type, table, { room: true, ...fields });
const head = () => night.state.tables[0];

function prompt(open, round) {
  if (!open.length) return "All in. The new seats come as soon as there’s a signal.";
  if (night.state.countsPoints && open.some(({ table }) => !table.pencil)) return "Points count: each table needs a pad, or paper.";
  if (!round.rung && open.length === night.state.tables.length) return "At the bell, tap each table’s winners.";
  if (open.length > 3) return `Waiting for ${plural(open.length, "table")}.`;
  return `Waiting for: ${open.map(({ name }) => name.toLowerCase()).join(", ")}.`;
}

function waitingFirst(cards) {
  if (order.length !== cards.length || performance.now() - touchedAt > HANDS_OFF_MS || cards.every(({ done }) => !done)) {
    order = [...cards.keys()].sort((a, b) => cards[a].done - cards[b].done);
  }
  return order.map((i) => cards[i]);
}

function view({ state, round, playing }) {
  const room = runsTheRoom(state, { paper: false });
  if (!playing || state.paper) return room;
  const model = board({ state, round });
  const open = model.cards.filter(({ done }) => !done);
  const buncos = model.cards.flatMap((card) => card.buncos);
  // One pad's first roll doesn't mean that the other tables have sat down.
  const seated = round.rung || buncos.length > 0 || model.cards.some(({ done }) => done) || model.cards.every(({ table }) => table.pencil);
  const moving = state.startingBell ? model.waiting : Boolean(model.stay) && !seated;
  return {
    ...model,
    buncos: moving ? [] : buncos,
    moving,
    ...room,
    key: [state.round, model.waiting, round.rung],
    cards: model.size === "party" ? waitingFirst(model.cards) : model.cards,
    prompt: moving ? "" : night.inTouch && !open.length ? "All in!" : prompt(open, round),
    late: Object.keys(state.marks).length > 1 ? "A roll from last round" : "Bunco last round",
    noGoingBack: !model.stay,
    canRing: !round.rung && !model.waiting,
    rung: round.rung,
    ticking: round.ticking,
  };
}

const draw = show(view, {
  start: () => send("start", head()),
  ring: () => send("bell", head()),
  unring: () => takeBackBell(head(), night.state.tables, { room: true }),
  switch: ({ table }) => send("switch", table),
  clear: ({ table }) => send("clear", table),
  bunco: ({ table }) => mark(["bunco"], [table]),
  other: ({ table }) => mark(otherMarks(night.state), [table]),
  lateBunco: () => mark(Object.keys(night.state.marks), night.state.before, "last round"),
  win({ table, team, won }) {
    night.namedWinnerIn = night.state.round;
    if (!won) send("result", table, { team, score: table.score });
  },
  unmark: (bunco) => unmark(bunco, { room: true }),
  async reopen() {
    const options = night.state.before.map((table) => [`${table.name}: ${table.teams[table.winner]} won`, table]);
    const table = await choose("Which result was wrong?", options);
    if (table) send("reopen", table);
  },
});

addEventListener("pointerdown", () => {
  touchedAt = performance.now();
  setTimeout(draw, HANDS_OFF_MS + 50);
});

// The tablet on a night on paper: the bell, the round and the Bunco board.
import { ONCE_A_ROUND_MS } from "./bind.js";
import { ring } from "./effects.js";
import { otherMarks, whichRoll } from "./rolls.js";
import { choose, night, runsTheRoom, show, subtitle } from "./screen.js";
import { roundNow } from "./table.js";

// More than this are given as a number.
const STARS = 5;

// The night as it will be once the server has this device's waiting actions.
function now() {
  const { state, pending } = night;
  let { rolls } = state.paper;
  const { number: at, started, rung } = roundNow(night);
  for (const { type, id, sheet, button, tap } of pending) {
    if (type === "mark" && !rolls.some((roll) => roll.id === id)) rolls = [...rolls, { id, sheet, kind: button }];
    if (type === "undo") rolls = rolls.filter((roll) => roll.id !== tap);
  }
  return { at, rolls, started, rung, waiting: state.startingBell && !started };
}

const send = (type, fields) => night.send(type, {}, { round: now().at, ...fields });
const everyone = () => night.state.paper.players.map(({ name, sheet }) => [name, sheet]);

function view({ state, round, playing }) {
  const room = runsTheRoom(state, { paper: true });
  if (!playing || !state.paper) return room;
  const { at, rolls, started, rung, waiting } = now();
  const [title, target, dessert] = state.paper.plan[at - 1] ?? [];
  return {
    ...room,
    key: [at, waiting],
    settle: ONCE_A_ROUND_MS,
    title: title ?? "That was the last round",
    target,
    subtitle: title && subtitle({ ...state, target, round: at }),
    prompt: dessert && !started ? "Dessert! Then on with the game." : "A Bunco? Tap her name.",
    players: state.paper.players.map(({ name, sheet }) => {
      const count = rolls.filter((roll) => roll.sheet === sheet && roll.kind === "bunco").length;
      const stars = count > STARS ? `★ ${count}` : "★".repeat(count);
      return { name, sheet, stars, any: count > 0, key: [sheet, count], settle: ONCE_A_ROUND_MS, label: `Bunco for ${name}, who has ${count}` };
    }),
    other: otherMarks(state).length > 0,
    bell: waiting ? "Ring to start" : rung ? "Next round" : at === state.rounds ? "Ring the last bell" : "Ring the bell",
    noGoingBack: at === 1,
    noBuncos: !rolls.length,
    // Any tap that waited behind the draw would be for no table.
    canDraw: at === 1 && night.inTouch,
    ticking: round.ticking,
  };
}

show(view, {
  bell() {
    const { at, waiting, rung } = now();
    if (at > (night.state.rounds ?? at)) return;
    if (!waiting && !rung) ring("Bell!");
    send(waiting ? "start" : "bell");
  },
  unring: () => send("unring", { round: now().at - 1 }),
  restart: () => send("unring"),
  draw: () => send("draw"),
  bunco: ({ sheet }) => send("mark", { sheet, button: "bunco" }),
  async other() {
    const { marks } = night.state;
    const button = await whichRoll(otherMarks(night.state));
    const sheet = button && (await choose(`Who rolled the ${marks[button]}?`, everyone()));
    if (sheet) send("mark", { sheet, button });
  },
  async unmark() {
    // Each name once, and the latest first.
    const hers = new Map();
    for (const { id, sheet, kind } of [...now().rolls].reverse()) {
      const name = everyone().find(([, other]) => other === sheet)?.[0];
      const words = `${name}’s ${night.state.marks[kind]}`;
      if (name && !hers.has(words)) hers.set(words, id);
    }
    const tap = await choose("Take which one off the board?", [...hers]);
    if (tap) send("undo", { tap });
  },
});

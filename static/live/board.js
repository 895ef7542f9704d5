// Every table at a glance, for the hostess's screen and the TV.
import { ONCE_A_ROUND_MS } from "./bind.js";
import { capital, marksAt, otherMarks } from "./rolls.js";
import { night } from "./screen.js";
import { tableNow } from "./table.js";

export function board({ state, round }) {
  const moving = !round.started;
  // With no starting bell, new seats are live at once.
  const waiting = moving && state.startingBell;
  const others = otherMarks(state);
  const cards = state.tables.map((seating) => {
    const table = tableNow(night, seating);
    const done = table.winner !== null;
    // A pad that the hostess overruled has a score that would only confuse.
    const scored = table.pencil && !(done && table.leader === 1 - table.winner);
    const key = [table.seating, waiting];
    return {
      table,
      key,
      done,
      waiting,
      name: table.name,
      label: `${table.name}: Bunco`,
      other: others.length > 1 ? "Other roll" : others.length > 0 && capital(state.marks[others[0]]),
      canSwitch: table.canSwitch && !done && night.inTouch,
      sides: table.teams.map((names, team) => ({
        table,
        team,
        key,
        waiting,
        settle: !state.startingBell && ONCE_A_ROUND_MS,
        names,
        score: scored && String(table.score[team]),
        won: table.winner === team,
        pressed: String(table.winner === team),
      })),
      buncos: marksAt(table, state),
    };
  });
  const stay = state.moves.length ? "Everyone else stays." : `Everyone stays, with ${state.newPartners ? "a new" : "the same"} partner.`;
  return {
    cards,
    moving,
    waiting,
    size: cards.length > 6 ? "party" : "club",
    heading: state.dessert ? "After dessert" : state.moves.length ? "Who moves" : "Take your seats",
    moves: state.moves.map((words) => ({ words })),
    stay: state.before.length > 0 && state.before.every(({ winner }) => winner !== null) ? stay : "",
  };
}

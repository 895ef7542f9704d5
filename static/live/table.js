// One table as it will be once the server has this device's waiting actions.
import { serverTime } from "./clock.js";
import { device } from "./outbox.js";
import { asTap, rollStartsRound, standing } from "./rules.js";

export function tableNow({ state, pending }, table) {
  let { taps, winner, pencil, base, earlier, kinds, wasLevel } = state.play[table.seating];
  let buncos = state.buncos.filter(({ sheet }) => table.sheets.includes(sheet));
  const concernsUs = ({ type, seating }) => seating === table.seating || (type === "unring" && state.play[seating]);
  for (const action of pending.filter(concernsUs)) {
    const { type, id } = action;
    if ((type === "score" || type === "fix") && !taps.some((tap) => tap.id === id)) {
      taps = [...taps, asTap(state, action)];
      pencil ||= device;
    } else if (type === "mark" && !buncos.some((bunco) => bunco.id === id)) {
      buncos = [...buncos, { id, name: table.seats[action.seat], kind: action.button }];
    } else if (type === "undo") {
      buncos = buncos.filter((bunco) => bunco.id !== action.tap);
      if (!action.room) taps = taps.filter((tap) => tap.id !== action.tap);
    } else if (type === "take") pencil = device;
    else if (type === "result" || type === "report") winner = action.team;
    else if (type === "clear" || type === "unring") winner = null;
    // Rolls since a bell that is taken back were ordinary ones.
    if (type === "not_over" || type === "unring") [taps, earlier, wasLevel] = [taps.map((tap) => ({ ...tap, late: false })), [], false];
  }
  return { ...table, taps, buncos, winner, pencil, ...standing(state, table, { base, earlier, kinds, wasLevel, taps }) };
}

// The round's own progress, with this device's waiting actions.
export function roundNow({ state, pending }) {
  let { round: number, started, bell, scoreRangAt, ringsAt } = state;
  let rung = bell != null;
  pending.forEach(({ type, seating, round, room, at }, i) => {
    const table = state.tables.find((other) => other.seating === seating);
    if (state.paper ? round !== number && !(type === "unring" && round === number - 1) : !table) return;
    if (!started && (type === "start" || (type === "score" && rollStartsRound(state, seating)))) {
      [started, ringsAt] = [true, state.seconds && at + state.seconds];
    }
    if (state.paper) {
      // With no results to wait for, the bell opens the next round, even before the server hears it.
      if (type === "bell") [number, started, rung, ringsAt] = [round + 1, false, false, null];
      if (type === "unring") [number, started, rung, ringsAt] = [round, !state.seconds, false, null];
      return;
    }
    if (type === "bell" && !rung) [rung, scoreRangAt] = [true, room ? null : table.number];
    // Undoing the points that rang the bell will take the bell back too.
    const corrects = scoreRangAt === table.number && (type === "undo" || type === "fix");
    const short = corrects && !tableNow({ state, pending: pending.slice(0, i + 1) }, table).ended;
    if (type === "unring" && ringsAt && (!rung || at >= ringsAt)) [started, ringsAt] = [false, null];
    if (type === "unring" || short) [rung, bell, scoreRangAt] = [false, null, null];
  });
  // The clock rings the bell on each screen by itself, signal or none.
  const left = ringsAt ? ringsAt - serverTime() : state.seconds;
  if (ringsAt && left <= 0) rung = true;
  const ticking = Boolean(ringsAt) && !rung;
  // -1 says that the bell was heard in the room, and not from the server.
  return { number, started: started || rung, rung, scoreRangAt, ticking, left: rung ? 0 : left, heard: rung ? (bell ?? -1) : null };
}

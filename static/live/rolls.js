// Asking who a roll belongs to, on a pad or on the hostess's screen.
import { choose, night } from "./screen.js";

export const capital = (words) => words[0].toUpperCase() + words.slice(1);

// The rolls besides a Bunco that are entered by name, and can be rolled this round.
export const otherMarks = ({ buttons }) => [...new Set(buttons.map(({ mark }) => mark))].filter((mark) => mark && mark !== "bunco");

// Resolves to the table and an action's fields, or to null. `team` is the rolling team, if known.
export async function whose(mark, tables, { team, question } = {}) {
  const { marks, buncoTo } = night.state;
  const to = mark === "bunco" ? buncoTo : "roller";
  const everyone = (table) => table.seats.flatMap((name, seat) => (name ? [[name, { table, seat, team: seat >> 1 }]] : []));
  const options = tables.flatMap(everyone).filter(([, her]) => to === "grabber" || (team ?? her.team) === her.team);
  if (tables.length > 1) options.sort(([a], [b]) => a.localeCompare(b));
  question ??= to === "grabber" ? "Who got the Bunco, after the grab?" : `Who rolled the ${marks[mark]}?`;
  const her = await choose(question, options);
  if (!her || to !== "both") return her;
  const rest = everyone(her.table).filter(([, { seat }]) => seat !== her.seat).map(([name, { seat }]) => [name, { grabber: seat }]);
  const grab = await choose("Who grabbed the dice?", [...rest, ["Nobody else", {}]]);
  return grab && { ...her, ...grab };
}

export const whichRoll = async (kinds) =>
  kinds.length > 1 ? choose("Which roll?", kinds.map((kind) => [capital(night.state.marks[kind]), kind])) : kinds[0];

// Puts one of these kinds of roll on someone's sheet, with no points.
export async function mark(kinds, tables, when) {
  const button = await whichRoll(kinds);
  if (!button) return;
  const question = when && `Who had a ${night.state.marks[button]} ${when}?`;
  const { table, ...fields } = (await whose(button, tables, { question })) ?? {};
  if (table) night.send("mark", table, { ...fields, button });
}

export const marksAt = (table, { marks }) =>
  table.buncos.map(({ id, name, kind }) => ({
    table,
    id,
    name,
    key: id,
    words: kind === "bunco" ? name : `${name} (${marks[kind]})`,
    roll: marks[kind],
    art: kind === "bunco" ? "fuzzy" : "trophy",
  }));

export async function unmark({ table, id, roll, name }, fields) {
  const points = table.pencil ? " The pad’s score stays as it is." : "";
  const sure = await choose(`Take this ${roll} off the sheet for ${name}?${points}`, [["Take it off", true]]);
  if (sure) night.send("undo", table, { tap: id, ...fields });
}

// The board for the whole room. It only watches.
import { board } from "./board.js";
import { goOnTo, night, page, show } from "./screen.js";
import { onNewTally } from "./tally.js";

show(({ state, round, playing }) => {
  if (state.stage === "closed") goOnTo("winners/");
  const seated = state.tables.some(({ people }) => people.includes(page.member));
  if (seated && location.search === "?until-seated") goOnTo("pad/");
  return playing ? { ...board({ state, round }), rung: round.rung } : {};
});

onNewTally(night, async (leaders) => {
  const answer = await fetch(`${page.base}leaders/`, { redirect: "error" });
  if (!answer.ok) throw new Error(answer.statusText);
  leaders.innerHTML = await answer.text();
});

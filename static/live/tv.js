// The board for the whole room. It only watches.
import { board } from "./board.js";
import { goOnTo, night, show } from "./screen.js";
import { onNewTally } from "./tally.js";

show(({ state, round, playing }) => {
  if (state.stage === "closed") goOnTo("winners/");
  return playing ? { ...board({ state, round }), rung: round.rung } : {};
});
onNewTally(night);

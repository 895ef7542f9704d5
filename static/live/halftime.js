// The races at dessert. A table's first tap leaves them up, so that no button moves.
import { settle } from "./bind.js";
import { night } from "./screen.js";
import { drawLeaders, onNewTally } from "./tally.js";

const box = document.getElementById("halftime");
let over;

function update() {
  const { stage, dessert, started, startingBell } = night.state;
  over &&= dessert;
  box.hidden = over || stage !== "playing" || !dessert || (started && (box.hidden || startingBell));
}

box.querySelector("button").onclick = () => {
  over = box.hidden = true;
  settle();
  const { startingBell, tables, round } = night.state;
  // This ends it on the TV too. A night on paper has no tables.
  if (!startingBell) night.send("start", tables[0] ?? {}, { room: true, round });
};
update();
night.addEventListener("change", update);
onNewTally(night, (races) => drawLeaders(night, races), () => !box.hidden && !night.state.started);

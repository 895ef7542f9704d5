// The races at dessert. A table's first tap leaves them up, so that no button moves.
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
  // This ends it on the TV too.
  if (!night.state.startingBell) night.send("start", night.state.tables[0], { room: true });
};
update();
night.addEventListener("change", update);
onNewTally(night, (races) => drawLeaders(night, races), () => !box.hidden && !night.state.started);

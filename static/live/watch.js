// Keeps the tally sheets and the winners' page current.
import { Night } from "./night.js";
import { reveal } from "./reveal.js";
import { onNewTally } from "./tally.js";

const night = new Night(document.getElementById("tally").dataset.base);
onNewTally(night, async (tally) => {
  const before = tally.firstElementChild;
  await htmx.ajax("GET", location.href, { target: tally, select: "#watched" });
  if (tally.firstElementChild === before) throw new Error("The page did not come.");
  reveal();
});
night.addEventListener("change", () => {
  document.getElementById("no-signal").hidden = night.online;
  // Only now is the server's clock known.
  reveal();
  // A screen that came here by itself goes back by itself if play resumes.
  const from = sessionStorage["bunco.cameFrom"];
  const resumed = night.state.stage === "playing" && location.pathname.endsWith("/winners/");
  if (resumed && from?.startsWith(night.base)) location.replace(from);
});

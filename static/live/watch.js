// Keeps the tally sheets and the winners' page current.
import { Night } from "./night.js";
import { onNewTally } from "./tally.js";

const night = new Night(document.getElementById("tally").dataset.base);
onNewTally(night);
night.addEventListener("change", () => (document.getElementById("no-signal").hidden = night.online));

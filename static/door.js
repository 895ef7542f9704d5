// Saves each tick as it is made. Without this, the page's next button saves them all.
const GIVE_UP_MS = 8000;
const form = document.getElementById("door");
const { was, csrfmiddlewaretoken } = form.elements;
const unsaved = document.getElementById("unsaved");
let queue = Promise.resolve();
let isSent = false;
// Each box whose latest tick the server has yet to take.
const waiting = new Map();

// The form sends what differs from `was`, so a tick that is still waiting is made to differ.
function note(id, checked) {
  const others = was.value.split(",").filter((other) => other && other !== id);
  was.value = [...others, ...(checked ? [id] : [])].join();
}

async function save() {
  const ticks = [...waiting];
  if (!ticks.length) return;
  const body = new URLSearchParams({ csrfmiddlewaretoken: csrfmiddlewaretoken.value, then: "stay" });
  for (const [id, here] of ticks) if (here) body.append("here", id);
  body.set("was", ticks.filter(([, here]) => !here).map(([id]) => id));
  const options = { method: "POST", body, keepalive: true, redirect: "manual" };
  const answer = await fetch(location.href, { ...options, signal: AbortSignal.timeout?.(GIVE_UP_MS) }).catch(() => null);
  unsaved.hidden = answer?.status === 204;
  const isWaking = answer?.status === 200 && !answer.headers.has("Bunco-Stamp");
  if (!answer || answer.status >= 500 || isWaking) return setTimeout(saveInTurn, 2000);
  // The night has moved on under this page, and the server will say how.
  if (!unsaved.hidden) return location.reload();
  for (const [id, here] of ticks) if (waiting.get(id) === here && waiting.delete(id)) note(id, here);
}

const saveInTurn = () => (queue = queue.then(save));

form.addEventListener("change", ({ target: { name, value, checked } }) => {
  if (name !== "here") return;
  isSent = false;
  waiting.set(value, checked);
  note(value, !checked);
  saveInTurn();
});

form.addEventListener("submit", () => (isSent = true));

// static/instant.js shows this on the page that follows.
addEventListener("pagehide", () => {
  if (waiting.size && !isSent) sessionStorage.unsaved = "Your last change to the door list may not have been saved.";
});

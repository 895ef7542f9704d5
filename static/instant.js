// A button inside `data-instant` shows as pressed at once, marked "Saving…". Only the server's own
// answer changes any figure. With no answer the button goes back, and a notice says so.

const GIVE_UP_MS = 15000;
const drawnAs = new WeakMap();
let queue = Promise.resolve();
let unanswered = 0;
let nextPage, isLeaving, isPlain;

const placeOf = (button) => button.closest("li") ?? button.form;
const rivalsOf = (button) => button.closest(".choices")?.querySelectorAll("button") ?? [button];

function press(button) {
  for (const notice of placeOf(button).querySelectorAll(".unsaved")) notice.remove();
  for (const each of rivalsOf(button)) {
    if (!drawnAs.has(each)) drawnAs.set(each, each.ariaPressed);
    each.ariaPressed = each === button ? "true" : drawnAs.get(each) && "false";
    each.ariaBusy = each === button ? "true" : null;
  }
}

function warn(words) {
  const notice = Object.assign(document.createElement("p"), { className: "notice error unsaved", textContent: words });
  notice.setAttribute("role", "alert");
  return notice;
}

// The answer may be all that was lost. Each form has a key, so sending it again is safe.
function fail(button) {
  if (!button.ariaBusy) return; // She has chosen another since.
  button.ariaBusy = null;
  for (const each of rivalsOf(button)) each.ariaPressed = drawnAs.get(each);
  const notice = warn(`“${button.ariaLabel ?? button.innerText}” may not have gone through. Check your signal, then tap it again. It won’t count twice.`);
  placeOf(button).append(notice);
  notice.scrollIntoView({ block: "nearest" });
}

async function send(button, body) {
  const action = button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? location.href;
  const options = { method: "POST", body, headers: { "Bunco-Instant": "yes" }, keepalive: true };
  const answer = await fetch(action, { ...options, signal: AbortSignal.timeout?.(GIVE_UP_MS) }).catch(() => null);
  unanswered--;
  if (answer?.status >= 400 && answer.status < 500) {
    // Turned away, with a page that says why. Sending it the plain way shows that page.
    isPlain = true;
    return button.form.requestSubmit(button);
  }
  if (answer?.status === 204) {
    nextPage = new URL(answer.headers.get("Location"), answer.url);
    navigator.serviceWorker?.controller?.postMessage("changed");
  } else fail(button);
  if (nextPage && !unanswered) leave();
}

function leave() {
  const doubts = [...document.querySelectorAll(".unsaved")].map((notice) => notice.textContent);
  if (doubts.length) sessionStorage.unsaved = doubts.join(" ");
  isLeaving = true;
  if (nextPage.hash && nextPage.href === location.href) location.reload();
  else location.assign(nextPage);
}

addEventListener("submit", (event) => {
  const button = event.submitter;
  if (isPlain || !button?.closest("[data-instant]")) return;
  const isOurs = !event.defaultPrevented && !button.ariaBusy;
  event.preventDefault();
  press(button);
  if (!isOurs) return; // A double tap, or htmx is sending it.
  if (isLeaving) stop(); // That page would know nothing of this tap.
  isLeaving = false;
  unanswered++;
  const body = new URLSearchParams([...new FormData(button.form), [button.name, button.value]]);
  queue = queue.then(() => send(button, body));
});

// htmx says nothing when it fails, and would put a host's waking page into the row.
function htmxFailed({ target, detail }) {
  const button = detail.requestConfig?.triggeringEvent?.submitter;
  if (button && target.closest("[data-instant]")) fail(button);
}
for (const failure of ["sendError", "responseError", "timeout"]) addEventListener(`htmx:${failure}`, htmxFailed);
addEventListener("htmx:beforeOnLoad", (event) => {
  if (!event.target.closest("[data-instant]") || event.detail.xhr.getResponseHeader("Bunco-Stamp")) return;
  event.preventDefault();
  htmxFailed(event);
});

addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving || isPlain) && location.reload());

// A tap that failed beside one that went through is still owed a word on the page that follows.
if (sessionStorage.unsaved) {
  document.querySelector("main").prepend(warn(sessionStorage.unsaved));
  delete sessionStorage.unsaved;
}

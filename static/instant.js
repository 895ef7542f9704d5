// A button inside `data-instant` shows as pressed at once, marked "Saving…". Only the server's own
// answer changes any figure. With no answer the button goes back, and a notice says so.
// Taps go one at a time, in order, each as it was when she made it.
// A form with `data-redraw` posts there instead, and the answer replaces its row.

const GIVE_UP_MS = 15000;
const drawnAs = new WeakMap();
const pressedWith = new WeakMap();
const waiting = new Set();
const failed = new Set();
let queue = Promise.resolve();
let nextPage, isLeaving, isPlain;

const rivalsOf = (button) => [...(button.closest(".choices, .pay")?.querySelectorAll("button") ?? [button])];
const wordsOn = (button) => button.ariaLabel ?? button.innerText;
const fieldsOf = (button) => String(new URLSearchParams(new FormData(button.form)));
const quoted = ({ about, words }) => `${about ? `${about}: ` : ""}“${words}”`;
const doubt = (taps, advice) => `${taps.map(quoted).join(", ")} may not have gone through. ${advice} It won’t count twice.`;

function press(button) {
  pressedWith.set(button, fieldsOf(button));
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

const placeOf = ({ button, row }) => document.getElementById(row) ?? button.closest("li") ?? button.form;

// She has changed her mind since, so it no longer matters what became of this tap.
function isOverruled(tap) {
  const taps = [...waiting];
  return taps.slice(taps.indexOf(tap) + 1).some(({ button, fields }) => fields === tap.fields && rivalsOf(tap.button).includes(button));
}

// The answer may be all that was lost. Each form has a key, so sending it again is safe.
function fail(tap, words = doubt([tap], "Check your signal, then tap it again.")) {
  if (isOverruled(tap)) return;
  const rivals = rivalsOf(tap.button);
  if (![...waiting].some(({ button }) => rivals.includes(button))) {
    for (const each of rivals) Object.assign(each, { ariaBusy: null, ariaPressed: drawnAs.get(each) });
  }
  failed.add(tap);
  placeOf(tap).append((tap.notice = warn(words)));
  tap.notice.scrollIntoView({ block: "nearest" });
}

function forget(tap) {
  failed.delete(tap);
  tap.notice.remove();
}

// Taps that are still open move to the buttons that replace theirs.
function redraw(row, html) {
  htmx.swap(`#${row}`, html, { swapStyle: "outerHTML" });
  for (const tap of [...waiting, ...failed].filter(({ button }) => !button.isConnected)) {
    const twin = [...document.querySelectorAll("[data-instant] button")].find((each) => wordsOn(each) === tap.words);
    if (twin) tap.button = twin;
    if (waiting.has(tap)) twin && press(twin);
    else if (twin) placeOf(tap).append(tap.notice);
    else forget(tap);
  }
}

async function send(tap) {
  const { action, row, fields, choice } = tap;
  const headers = row ? { "HX-Request": "true", "HX-Target": row, "HX-Current-URL": location.href } : { "Bunco-Instant": "yes" };
  const options = { method: "POST", body: new URLSearchParams(`${fields}&${choice}`), headers, keepalive: true };
  const answer = await fetch(action, { ...options, signal: AbortSignal.timeout?.(GIVE_UP_MS) }).catch(() => null);
  // A host's waking page has no stamp.
  const html = row && answer?.ok && answer.headers.has("Bunco-Stamp") && (await answer.text().catch(() => null));
  const onward = answer?.status === 204 ? answer.headers.get("Location") : answer?.headers.get("HX-Redirect");
  waiting.delete(tap);
  if (answer?.status >= 400 && answer.status < 500 && tap.button.isConnected) {
    // Turned away, with a page that says why. Sending it the plain way shows that page.
    isPlain = true;
    return tap.button.form.requestSubmit(tap.button);
  }
  if (onward) {
    const next = new URL(onward, answer.url);
    // A tap that recorded nothing leaves the receipt of the one before, with its Undo.
    if (next.search || next.pathname !== nextPage?.pathname) nextPage = next;
    if (nextPage.pathname === "/sign-in/") fail(tap, `“${tap.words}” wasn’t saved, because you had been signed out. Sign in, then tap it again.`);
    else navigator.serviceWorker?.controller?.postMessage("changed");
  } else if (html) redraw(row, html);
  else fail(tap);
  if (nextPage && !waiting.size) leave();
}

function leave() {
  // A row that was just redrawn may be saying why a tap was refused.
  const notices = new Set([...[...failed].map(({ notice }) => notice), ...document.querySelectorAll("[data-instant] [role=alert]")]);
  if (notices.size) sessionStorage.unsaved = [...notices].map((notice) => notice.textContent).join(" ");
  isLeaving = true;
  if (nextPage.hash && nextPage.href === location.href) location.reload();
  else location.assign(nextPage);
}

addEventListener("submit", (event) => {
  const button = event.submitter;
  if (isPlain || !button?.closest("[data-instant]")) return;
  event.preventDefault();
  const { form } = button;
  const fields = fieldsOf(button);
  if (button.ariaBusy && pressedWith.get(button) === fields) return; // A double tap.
  for (const old of failed) if (old.button.parentElement === button.parentElement) forget(old);
  press(button);
  if (isLeaving) stop(); // That page would know nothing of this tap.
  isLeaving = false;
  const row = window.htmx && form.dataset.redraw && button.closest("li").id;
  const action = row ? form.dataset.redraw : (button.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href);
  const tap = { button, action, row, fields, choice: new URLSearchParams([[button.name, button.value]]), words: wordsOn(button) };
  tap.about = form.querySelector("select")?.selectedOptions[0]?.text;
  waiting.add(tap);
  queue = queue.then(() => send(tap));
});

// She has gone on without waiting, and no answer can reach her now.
addEventListener("pagehide", () => {
  if (!waiting.size) return;
  isLeaving = true;
  sessionStorage.unsaved = doubt([...waiting].filter((tap) => !isOverruled(tap)), "Go back to check, and tap again if need be.");
});

// A tap that failed or went unanswered is still owed a word on the page that follows.
function ownUp() {
  if (!sessionStorage.unsaved) return;
  document.querySelector("main").prepend(warn(sessionStorage.unsaved));
  delete sessionStorage.unsaved;
}

addEventListener("pageshow", ({ persisted }) => persisted && (isLeaving || isPlain ? location.reload() : ownUp()));
ownUp();

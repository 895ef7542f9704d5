{% load static %}// Keeps the schedule, reopens a live screen with no network, and shows notifications.
// A live screen puts itself in the cache; this only reads it.
// Browsers replace a worker whose text has changed, as this line does: release {{ release }}.

const CACHE = "bunco";
const SCHEDULE = "{% url 'kept_schedule' %}";
// Home, the schedule, and the two addresses that lead a member home: the app's and the club link.
const WAY_IN = /^\/(schedule\/|open\/|club\/[\w-]+\/)?$/;
const PATIENCE_MS = 5000;
const ONE_NIGHT_MS = 16 * 60 * 60 * 1000;

let sentForm = false;
// Raised to disown a schedule that is still on its way.
let turn = 0;
let keeping;

const kept = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });
const whose = (response) => response?.headers.get("Bunco-Stamp")?.split(" ")[0];
const soon = (asked) => Promise.race([asked.catch(() => null), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim());
  keepSchedule(); // Not waited for, since no page can load until this event ends.
});
self.addEventListener("message", (event) => event.waitUntil(forgetSchedule()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const answer = (page) => {
    event.respondWith(page);
    event.waitUntil(page.then(() => keeping, () => {}));
  };
  if (request.method === "POST" && url.pathname === "/sign-out/") {
    event.waitUntil(wipe());
    event.waitUntil(stopNotifying(request.clone()));
  } else if (request.method !== "GET") {
    sentForm ||= request.mode === "navigate";
  } else if (request.mode === "navigate") {
    answer(openPage(request, url));
  } else if (request.headers.has("Bunco-Check")) {
    answer(fetchAndLearn(request));
  } else if (url.pathname.startsWith("/static/")) {
    event.respondWith(kept(url.pathname).then((file) => orKept(fetch(request), file)));
  }
});

async function openPage(request, { pathname, hash }) {
  const isWayIn = WAY_IN.test(pathname);
  const fromInside = request.referrer.startsWith(`${location.origin}/`);
  const afterForm = sentForm;
  sentForm = false;
  // A form that failed leads to no page, so this one went through.
  if (afterForm && fromInside) await forgetSchedule();
  const schedule = await kept(SCHEDULE);
  const hasSchedule = schedule?.status === 200;
  // It asks for the real page itself. WebKit drops a navigation preload that goes unused here.
  if (hasSchedule && isWayIn && !fromInside && !afterForm && !hash) return schedule;

  const asked = fetchAndLearn(request);
  if (hasSchedule && isWayIn) {
    const page = await soon(asked);
    return whose(page) || page?.type === "opaqueredirect" ? page : schedule;
  }
  const screen = await kept(pathname === "/" ? "/tonight/" : pathname);
  if (Date.now() - Date.parse(screen?.headers.get("Date")) < ONE_NIGHT_MS) return orKept(asked, screen);
  return hasSchedule ? asked.catch(() => schedule) : asked;
}

async function orKept(asked, copy) {
  if (!copy) return asked;
  const fresh = await soon(asked);
  return fresh && fresh.status < 500 ? fresh : copy;
}

// Each page says who is signed in. With home or the schedule, the kept one is brought up to date.
async function fetchAndLearn(request) {
  const page = await fetch(request);
  if (await isMember(page)) {
    const isDue = WAY_IN.test(new URL(page.url).pathname) || (await kept(SCHEDULE))?.status !== 200;
    if (isDue) keeping = keepSchedule();
  }
  return page;
}

async function isMember(response) {
  const who = whose(response);
  if (!who) return false;
  const owner = whose(await kept(SCHEDULE));
  if (owner && owner !== who) await wipe();
  if (who === "nobody") turn++;
  return who !== "nobody";
}

async function keepSchedule() {
  const mine = ++turn;
  try {
    // Asked for like this, it answers a stranger with 401, and not with the sign-in page.
    const response = await fetch(SCHEDULE, { headers: { Accept: "application/json" } });
    const whole = new Response(await response.blob(), response);
    if (mine !== turn || !(await isMember(whole)) || !whole.ok) return;
    const cache = await caches.open(CACHE);
    if (mine === turn) await cache.put(SCHEDULE, whole);
  } catch {
    // No signal, so what was kept last time stays.
  }
}

// After her own change. The stamp is left, to tell whose the live screens are.
async function forgetSchedule() {
  turn++;
  const old = await kept(SCHEDULE);
  if (old) await (await caches.open(CACHE)).put(SCHEDULE, new Response(null, { status: 204, headers: old.headers }));
}

// The next person to pick up a shared tablet must not find the club's names in it.
function wipe() {
  turn++;
  return caches.delete(CACHE);
}

self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  const icon = "{% static 'art/icon-512.png' %}";
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, renotify: true, data: path }));
  event.waitUntil(keepSchedule()); // The news may be that a night has moved.
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});

// The club sends nothing more, but the push service may still hold something for her.
async function stopNotifying(signOut) {
  if (!self.registration.pushManager || (await signOut.formData()).has("elsewhere")) return;
  await (await self.registration.pushManager.getSubscription())?.unsubscribe();
  for (const shown of await self.registration.getNotifications()) shown.close();
}

// What a browser offers only over HTTPS: staying awake, and reopening with no network.

const CACHE = "bunco";

export function keepAwake() {
  const ask = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", ask);
  ask();
}

// The service worker answers from this cache when the server can't be reached.
export async function keepForOffline(night) {
  if (!navigator.serviceWorker) return;
  const cache = await caches.open(CACHE);
  const stateAt = `${night.base}state`;
  const saved = await cache.match(stateAt);
  if (saved && !night.heardFromServer) night.offer(await saved.json());
  let kept;
  const keep = () => {
    if (kept !== night.state) cache.put(stateAt, new Response(JSON.stringify((kept = night.state))));
  };
  night.addEventListener("change", keep);
  try {
    await navigator.serviceWorker.register("/worker.js");
    const page = await fetch(location.href);
    if (!page.ok || page.redirected) return;
    for (const path of [location.pathname, "/tonight/"]) await cache.put(path, page.clone());
    const used = performance.getEntriesByType("resource").map(({ name }) => name);
    await cache.addAll([...new Set(used.filter((url) => url.includes("/static/")))]);
  } catch {
    // Offline already, so what was kept last time stays.
  }
}

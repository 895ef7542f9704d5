// The service worker keeps the schedule on this phone. Plain HTTP has none, and goes without.
navigator.serviceWorker?.register("/worker.js").catch(() => {});

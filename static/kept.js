// Runs inside the schedule that the phone kept, which stands in for whatever page she asked for.
// It is a part of that page, so that it has run before the first paint and needs no network.
{
  const SLOW_MS = 3000;
  const GIVE_UP_MS = 30000;
  const AGAIN_MS = 5000;
  const STEADY_MS = 500;
  const { at, stamp } = document.getElementById("kept").dataset;
  const noSignal = document.getElementById("no-signal");
  const all = (selector) => document.querySelectorAll(selector);

  const ago = (seconds) => {
    for (const [unit, length] of Object.entries({ day: 86400, hour: 3600, minute: 60 })) {
      const count = Math.floor(seconds / length);
      if (count > 0) return `${count} ${unit}${count > 1 ? "s" : ""} ago`;
    }
    return "just now";
  };

  const draw = (within = "main") => {
    const now = Date.now() / 1000;
    for (const part of all(`${within} :is([data-since], [data-until])`)) {
      const { since = 0, until = Infinity } = part.dataset;
      part.hidden = now < since || now >= until;
    }
    for (const age of all("[data-age]")) age.textContent = `as of ${ago(now - at)}`;
  };

  const putInPlace = (html) => {
    const { head, body, documentElement: { className } } = new DOMParser().parseFromString(html, "text/html");
    const root = document.documentElement;
    root.replaceChildren(head, body);
    // A finger on its way to the address must not land on "I can't come".
    root.className = `${className} steady`;
    setTimeout(() => (root.className = className), STEADY_MS);
    // A parsed script never runs, and nor does its clone.
    for (const parsed of all("script[src]")) {
      parsed.replaceWith(Object.assign(document.createElement("script"), { type: parsed.type, src: parsed.src }));
    }
  };

  const check = async () => {
    const slow = setTimeout(() => (noSignal.hidden = false), SLOW_MS);
    try {
      const answer = await fetch(location.href, { headers: { "Bunco-Check": "yes" }, signal: AbortSignal.timeout?.(GIVE_UP_MS) });
      if (!answer.headers.has("Bunco-Stamp")) throw new Error("The host answered, and the club did not.");
      const fits = answer.headers.get("Bunco-Stamp") === stamp && /^\/(schedule\/)?$/.test(new URL(answer.url).pathname);
      if (!fits) return location.replace(answer.url);
      putInPlace(await answer.text());
      history.replaceState(null, "", answer.url);
    } catch {
      noSignal.hidden = false;
      draw();
      setTimeout(check, AGAIN_MS);
    } finally {
      clearTimeout(slow);
    }
  };

  // Whose house it is comes first, and all else after that paint.
  draw("#kept");
  requestAnimationFrame(() => setTimeout(() => {
    draw();
    if (location.pathname !== "/kept/") check();
  }));
}

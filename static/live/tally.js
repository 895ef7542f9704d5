// Has htmx fetch the tally again whenever a win, a loss or a Bunco may have changed.

export function onNewTally(night) {
  const tally = document.getElementById("tally");
  let shown = Number(tally.dataset.version);
  night.addEventListener("change", () => {
    const { tallied = 0, version } = night.state;
    if (Math.max(tallied, night.state.stage === "none" ? version : 0) <= shown) return;
    shown = version;
    tally.dispatchEvent(new Event("tallied"));
  });
  // A fetch that failed is tried again at the next sign of life.
  for (const failure of ["htmx:sendError", "htmx:responseError"]) tally.addEventListener(failure, () => (shown = 0));
}

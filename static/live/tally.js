// Calls `refresh`, one call at a time, whenever a win, a loss or a Bunco may have changed.

export function onNewTally(night, refresh) {
  const tally = document.getElementById("tally");
  let shown = Number(tally.dataset.version);
  let busy = false;
  const check = async () => {
    const { version, tallied = version } = night.state;
    if (busy || tallied <= shown) return;
    busy = true;
    // One that fails is tried again at the next sign of life.
    const worked = await refresh(tally).then(() => true, () => false);
    busy = false;
    if (worked) {
      shown = version;
      check();
    }
  };
  night.addEventListener("change", check);
}

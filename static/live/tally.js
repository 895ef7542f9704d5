// Keeps what the server draws current: it is fetched again whenever a count may have changed.

// Calls `refresh`, one call at a time, and only while it is `wanted`.
export function onNewTally(night, refresh, wanted = () => true) {
  const tally = document.getElementById("tally");
  let shown = Number(tally.dataset.version);
  let busy = false;
  const check = async () => {
    const { version, tallied = version } = night.state;
    // The version goes down when a night is thrown away, or a backup is restored.
    if (busy || (tallied <= shown && shown <= version) || !wanted()) return;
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
  if (night.state.stage) check(); // The stream may have spoken before this script came.
}

export async function drawLeaders(night, box) {
  const answer = await fetch(`${night.base}leaders/`, { redirect: "error" });
  if (!answer.ok) throw new Error(answer.statusText);
  box.innerHTML = await answer.text();
}

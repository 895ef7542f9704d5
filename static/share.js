// The share sheet, which reaches a group text that she already has. Browsers offer it only over HTTPS.

function offer(button, what, shared = () => {}) {
  button.hidden = !navigator.canShare?.(what);
  button.addEventListener("click", () => navigator.share(what).then(shared, () => {}));
}

for (const box of document.querySelectorAll("[data-words]")) {
  const form = box.closest("form");
  const note = form?.querySelector("[data-opened]");
  // No browser says whether it then went.
  const opened = () => {
    if (!note) return;
    note.hidden = false;
    const body = new URLSearchParams([...new FormData(form), ["opened", ""]]);
    fetch(form.action, { method: "POST", body, keepalive: true }).catch(() => {});
  };
  box.querySelector("a").addEventListener("click", opened);
  offer(box.querySelector("button"), { text: box.dataset.words }, opened);
}

// Fetched ahead, since Safari shares only during the tap itself.
function offerPictures() {
  for (const button of navigator.canShare ? document.querySelectorAll("[data-picture]") : []) {
    button.offered ??= fetch(button.dataset.picture).then(async (answer) => {
      const picture = await answer.blob();
      if (answer.ok) offer(button, { files: [new File([picture], "bunco.png", { type: picture.type })] });
    }, () => {});
  }
}
offerPictures();
// The winners' page fetches itself again.
addEventListener("htmx:afterSettle", offerPictures);

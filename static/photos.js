// Sends a smaller copy of each photo, which takes a phone seconds and not minutes.
// Whatever this browser can't read goes as it is, and the server says what is wrong with it.

const SIDE = 2000;

// An <img> is upright in every browser, while Safari's createImageBitmap has ignored the EXIF.
function read(file) {
  return new Promise((done, onerror) => {
    const image = Object.assign(new Image(), { onerror, onload: () => done(image) });
    const reader = Object.assign(new FileReader(), { onerror, onload: () => (image.src = reader.result) });
    reader.readAsDataURL(file);
  });
}

async function smaller(file) {
  if (!file.type.startsWith("image/")) return file;
  const canvas = document.createElement("canvas");
  try {
    const image = await read(file);
    const scale = Math.min(1, SIDE / Math.max(image.width, image.height));
    canvas.width = image.width * scale;
    canvas.height = image.height * scale;
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    const jpeg = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9));
    return jpeg ? new File([jpeg], file.name, { type: jpeg.type }) : file;
  } catch {
    return file;
  } finally {
    canvas.width = 0; // An iPhone allows a page only so much canvas.
  }
}

for (const input of document.querySelectorAll("[type=file]")) {
  const { form } = input;
  const button = form.querySelector("[type=submit]");
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files.length > input.dataset.most ? input.dataset.tooMany : "");
    input.reportValidity();
  });
  form.addEventListener("submit", async (event) => {
    if (!input.files.length) return;
    event.preventDefault();
    button.disabled = true;
    form.querySelector("[role=status]").textContent = "Sending. Keep this page open…";
    const copies = new DataTransfer();
    for (const file of [...input.files]) copies.items.add(await smaller(file));
    input.files = copies.files;
    form.submit();
  });
  addEventListener("pageshow", (event) => event.persisted && button.disabled && location.reload());
}

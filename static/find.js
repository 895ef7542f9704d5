// Narrows a page's rows, each marked with data-name, to those that hold every word typed.
const box = document.getElementById("find");
const nobody = document.getElementById("nobody-found");
// It takes "é" for "e" and "Ø" for "o".
const { compare } = new Intl.Collator("en", { sensitivity: "base" });

const letters = (text) => text.normalize().replace(/[^\p{L}\p{N}]/gu, "");
const holds = (name, word) => !word || [...name].some((_, at) => !compare(name.substr(at, word.length), word));

box.parentElement.hidden = false;
box.addEventListener("input", () => {
  const words = box.value.split(" ").map(letters);
  nobody.hidden = false;
  for (const row of document.querySelectorAll("[data-name]")) {
    row.hidden = !words.every((word) => holds(letters(row.dataset.name), word));
    if (row.hidden) continue;
    nobody.hidden = true;
    if (box.value) row.closest("details")?.setAttribute("open", "");
  }
});
// Enter would send the form around it.
box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
// Ready for the next person in line.
box.addEventListener("focus", () => box.select());

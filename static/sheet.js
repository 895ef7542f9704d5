// Suggests her losses from her wins, until she gives a number of her own.
const form = document.getElementById("sheet");
const { wins, losses } = form.elements;
const rest = () => (wins.value && form.dataset.rounds - wins.value >= 0 ? String(form.dataset.rounds - wins.value) : "");
let suggested = rest();

form.addEventListener("change", ({ target }) => {
  if (target.name === "wins" && losses && [suggested, ""].includes(losses.value)) losses.value = suggested = rest();
});

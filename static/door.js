// Keeps the door list's checks and guests while the hostess steps away to take dues.
const form = document.getElementById("door");
const key = `bunco.door ${location.pathname}`;

// Only what she changed is kept, so an answer that comes in meanwhile still shows.
const changed = JSON.parse(sessionStorage[key] ?? "{}");
for (const box of form.querySelectorAll("[name=here]")) box.checked = changed[box.value] ?? box.checked;
if (changed.guests) {
  form.elements.guests.value = changed.guests;
  form.elements.guests.closest("details").open = true;
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "here") changed[target.value] = target.checked;
  else changed.guests = target.value;
  sessionStorage[key] = JSON.stringify(changed);
});
form.addEventListener("submit", () => sessionStorage.removeItem(key));

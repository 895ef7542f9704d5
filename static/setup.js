// Two conveniences for set-up, which works without them.

const zone = document.querySelector("select[name=time_zone]");
if (zone && !zone.value) {
  zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (zone.selectedIndex < 0) zone.value = "";
}

// Choosing a month that is taken trades with whoever has it.
const months = [...document.querySelectorAll(".hosts select")];
const before = new Map(months.map((select) => [select, select.value]));
for (const select of months) {
  select.addEventListener("change", () => {
    const other = months.find((each) => each !== select && each.value === select.value);
    if (other) {
      other.value = before.get(select);
      before.set(other, other.value);
      const name = other.closest("li").querySelector("strong").textContent;
      document.getElementById("traded").textContent = `${name} now hosts ${other.selectedOptions[0].text}.`;
    }
    before.set(select, select.value);
  });
}

"use strict";

const cells = [...document.querySelectorAll("#matrix button")];
for (const chosen of cells) {
  chosen.addEventListener("click", () => {
    const opens = chosen.getAttribute("aria-expanded") === "false";
    for (const cell of cells) {
      const isOpen = opens && cell === chosen;
      cell.setAttribute("aria-expanded", String(isOpen));
      document.getElementById(cell.getAttribute("aria-controls")).hidden = !isOpen;
    }
  });
}

const search = document.getElementById("search");
if (search) {
  const rows = [...document.querySelectorAll("#graphs tbody tr")];
  const texts = rows.map((row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase());
  const filter = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => {
      row.hidden = !words.every((word) => texts[index].includes(word));
    });
    const shown = rows.filter((row) => !row.hidden).length;
    document.getElementById("matches").textContent = `${shown} of ${rows.length}`;
  };
  search.addEventListener("input", filter);
  filter();
}

// Puts the level for the classes that the filters have chosen on each card.
"use strict";

document.querySelector(".catalog")?.addEventListener("catalog:shown", (event) => {
  const { chosen } = /** @type {CustomEvent<{chosen: URLSearchParams}>} */ (event).detail;
  const classes = chosen.getAll("class");
  for (const rank of document.querySelectorAll(".deck [data-levels]")) {
    /** @type {[string, number][]} */
    const all = Object.entries(JSON.parse(rank.getAttribute("data-levels") ?? "{}"));
    const own = all.filter(([name]) => classes.includes(name));
    const levels = (own.length ? own : all).map(([, level]) => level);
    const text = `Level ${[...new Set([Math.min(...levels), Math.max(...levels)])].join("–")}`;
    if (rank.textContent !== text) rank.textContent = text;
  }
});

// Searches, sorts and filters a list that is already in the page. The URL holds the state.
"use strict";

(() => {
  // Laying out thousands of rows is what would make typing slow, so the rest wait to be asked for.
  const SHOWN_AT_FIRST = 150;

  const catalog = document.querySelector(".catalog");
  const find = (selector) => catalog.querySelector(selector);
  const holder = find("[data-rows]");
  const search = find("input[name=q]");
  const boxes = [...catalog.querySelectorAll("input[type=checkbox]")];
  const headings = [...catalog.querySelectorAll("th")];
  const columnNames = headings.map((heading) => heading.textContent.toLowerCase());
  const collator = new Intl.Collator("en", { numeric: true });
  const state = { column: -1, descending: false, only: null, limit: SHOWN_AT_FIRST };

  function wordsOf(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const parts = [];
    while (walker.nextNode()) parts.push(walker.currentNode.data);
    return parts.join(" ");
  }

  const values = boxes.map((box) => box.value);
  const facets = boxes.map((box) => box.name);
  const rows = [...holder.children].map((element) => {
    const marks = element.dataset.tags.split(" ").filter(Boolean);
    const tags = [...new Set(marks.filter((mark) => !mark.includes(":")).map(Number))];
    return {
      element,
      tags,
      swaps: marks.filter((mark) => mark.includes(":")).map((mark) => mark.split(":").map(Number)),
      name: spellbook.fold(element.querySelector("a").textContent),
      rest: spellbook.fold([wordsOf(element), ...tags.map((tag) => values[tag])].join(" ")),
    };
  });

  // A spell's level is that of the chosen classes, where it has one for them.
  function swapsOf(row, chosen) {
    return row.swaps.filter(([when]) => chosen[when]).map(([, instead]) => instead);
  }

  function tagsOf(row, chosen) {
    const swapped = swapsOf(row, chosen);
    if (!swapped.length) return row.tags;
    const kept = row.tags.filter((tag) => facets[tag] !== facets[swapped[0]]);
    return [...new Set([...kept, ...swapped])];
  }

  // A row must have one of the choices of each facet in use. A choice's count ignores its own facet.
  function select(words, chosen) {
    const inUse = [...new Set(facets.filter((_, at) => chosen[at]))];
    const counts = boxes.map(() => 0);
    const ranked = [[], [], [], []];
    for (const row of rows) {
      const rank = words.length ? spellbook.rank(words, row.name, row.rest) : 0;
      if (rank < 0 || (state.only && row.element.dataset.id !== state.only)) continue;
      const tags = tagsOf(row, chosen);
      const unmet = inUse.filter((facet) => !tags.some((tag) => chosen[tag] && facets[tag] === facet));
      if (unmet.length === 0) ranked[rank].push(row);
      if (unmet.length > 1) continue;
      for (const tag of tags) if (!unmet.length || facets[tag] === unmet[0]) counts[tag] += 1;
    }
    return { found: ranked.flat(), counts };
  }

  function showSwaps(row, chosen) {
    if (!row.swaps.length) return;
    const cell = row.element.cells?.[columnNames.indexOf(facets[row.swaps[0][1]])];
    if (!cell) return;
    row.usual ??= cell.textContent;
    const swapped = [...new Set(swapsOf(row, chosen))].sort((a, b) => a - b);
    const text = swapped.map((tag) => values[tag]).join(", ") || row.usual;
    if (cell.textContent !== text) cell.textContent = text;
  }

  function sorted(found) {
    if (state.column < 0) return found;
    const keyed = found.map((row) => {
      const cell = row.element.cells[state.column];
      const text = (state.column ? cell : cell.firstChild).textContent.trim();
      return { row, text, number: state.column ? parseFloat(text) : NaN };
    });
    const order = (a, b) => a.number - b.number || collator.compare(a.text, b.text);
    const sign = state.descending ? -1 : 1;
    keyed.sort((a, b) => !a.text - !b.text || sign * order(a, b));
    return keyed.map(({ row }) => row);
  }

  function parameters() {
    const all = new URLSearchParams();
    if (search.value.trim()) all.set("q", search.value.trim());
    for (const box of boxes) if (box.checked) all.append(box.name, box.value);
    if (state.only) all.set("only", state.only);
    if (state.column >= 0) all.set("sort", (state.descending ? "-" : "") + columnNames[state.column]);
    return all;
  }

  function show() {
    const chosen = boxes.map((box) => box.checked);
    const { found, counts } = select(spellbook.words(search.value), chosen);
    found.forEach((row) => showSwaps(row, chosen));
    holder.replaceChildren();
    for (const row of sorted(found).slice(0, state.limit)) holder.append(row.element);

    boxes.forEach((box, at) => {
      box.parentNode.lastChild.textContent = counts[at];
      box.parentNode.classList.toggle("none", !counts[at] && !chosen[at]);
    });
    headings.forEach((heading, at) => {
      if (at !== state.column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
    });
    const [some, all] = [found.length, rows.length].map((count) => count.toLocaleString("en"));
    const noun = rows.length === 1 ? catalog.dataset.noun.slice(0, -1) : catalog.dataset.noun;
    find("[role=status]").textContent = `${some === all ? all : `${some} of ${all}`} ${noun}`;
    find(".nothing").hidden = found.length > 0;
    find(".more").hidden = found.length <= state.limit;
    find(".more").textContent = `Show all ${some}`;
    find(".clear").hidden = !search.value && !state.only && !chosen.includes(true);
    const carry = find(".carry");
    if (carry) carry.search = parameters();
  }

  function change() {
    state.limit = SHOWN_AT_FIRST;
    show();
    spellbook.remember(parameters());
  }

  function showAll() {
    state.limit = Infinity;
    show();
  }

  function restore() {
    const given = new URLSearchParams(location.search);
    search.value = given.get("q") ?? "";
    for (const box of boxes) {
      const isIt = (value) => value.toLowerCase() === box.value.toLowerCase();
      box.checked = given.getAll(box.name).some(isIt);
      if (box.checked) box.closest("details").open = true;
    }
    const sort = given.get("sort") ?? "";
    state.descending = sort.startsWith("-");
    state.column = columnNames.indexOf(sort.replace(/^-/, ""));
    state.only = given.get("only");
    show();
  }

  headings.forEach((heading, at) => {
    const button = spellbook.make("button", { type: "button" }, ...heading.childNodes);
    heading.append(button);
    button.addEventListener("click", () => {
      state.descending = state.column === at && !state.descending;
      state.column = at;
      change();
    });
  });
  catalog.addEventListener("input", change);
  find("form").addEventListener("submit", (event) => {
    event.preventDefault();
    if (search.value) holder.querySelector("a")?.click();
  });
  find(".clear").addEventListener("click", () => {
    search.value = "";
    state.only = null;
    boxes.forEach((box) => (box.checked = false));
    change();
    search.focus();
  });
  find(".more").addEventListener("click", () => {
    showAll();
    holder.children[SHOWN_AT_FIRST]?.querySelector("a").focus();
  });
  find(".print")?.addEventListener("click", () => print());
  addEventListener("beforeprint", showAll);
  // Going back may refill the form after this script has run.
  addEventListener("pageshow", (event) => event.persisted || restore());

  const filters = find(".filters");
  if (filters) {
    const narrow = matchMedia("(max-width: 56rem)");
    const fit = () => (filters.open = !narrow.matches);
    narrow.addEventListener("change", fit);
    fit();
  }
  restore();
})();

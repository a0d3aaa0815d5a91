// Searches, sorts and filters a list that is already in the page. The URL holds the state.
"use strict";

/**
 * @typedef {object} RowFields
 * @property {HTMLElement} element
 * @property {number[]} tags Its choices, by their positions among the checkboxes.
 * @property {number[][]} swaps While the first choice is made, the second replaces its others.
 * @property {string} [usual] The text of the cell that a swap changes.
 *
 * @typedef {RowFields & Findable} Row
 *
 * @typedef {object} Departure What the list looked like when a link was followed.
 * @property {number} row The link's row, by its position in the page as written.
 * @property {number} top That row's distance from the top of the window.
 * @property {number} limit
 */

(() => {
  // Laying out thousands of rows is what would make typing slow, so the rest wait to be asked for.
  const SHOWN_AT_FIRST = 150;

  const catalog = /** @type {HTMLElement} */ (document.querySelector(".catalog"));
  /** @param {string} selector */
  const find = (selector) => /** @type {HTMLElement} */ (catalog.querySelector(selector));
  /** @param {string} type */
  const inputs = (type) => [...catalog.querySelectorAll("input")].filter((input) => input.type === type);
  const holder = find("[data-rows]");
  const [query] = inputs("search");
  const boxes = inputs("checkbox");
  const values = boxes.map((box) => box.value);
  const facets = boxes.map((box) => box.name);
  const headings = [...catalog.querySelectorAll("thead th")];
  const columnNames = headings.map((heading) => heading.textContent.toLowerCase());
  const collator = new Intl.Collator("en", { numeric: true });
  const state = { column: -1, descending: false, only: "", limit: SHOWN_AT_FIRST };

  /** @type {Row[]} */
  const rows = /** @type {HTMLElement[]} */ ([...holder.children]).map((element) => {
    const marks = (element.dataset.tags ?? "").split(" ").filter(Boolean);
    const tags = [...new Set(marks.filter((mark) => !mark.includes(":")).map(Number))];
    const swaps = marks.filter((mark) => mark.includes(":")).map((mark) => mark.split(":").map(Number));
    return { element, tags, swaps, name: "", page: -1 };
  });

  /** @type {Search | undefined} */
  let search;

  /** Loads the search, and gives each row its page in the index and the words that it shows. */
  async function prepareSearch() {
    const loaded = await spellbook.search();
    if (search) return;
    search = loaded;
    const pages = new Map(loaded.pages.map(({ file, page }) => [file, page]));
    for (const row of rows) {
      const link = row.element.querySelector("a");
      const [first, ...others] = row.element instanceof HTMLTableRowElement ? row.element.cells : [];
      const shown = [...(first?.childNodes ?? []), ...others].map((node) => node.textContent);
      row.name = loaded.fold((first?.firstChild ?? link)?.textContent ?? "");
      row.page = pages.get(link?.getAttribute("href")?.replace(/^(\.\.\/)+/, "") ?? "") ?? -1;
      row.words = ` ${loaded.split([...shown, ...row.tags.map((tag) => values[tag])].join(" ")).join(" ")} `;
    }
  }

  /**
   * A spell's level is that of the chosen classes, where it has one for them.
   * @param {Row} row
   * @param {boolean[]} chosen
   */
  function swapsOf(row, chosen) {
    return row.swaps.filter(([when]) => chosen[when]).map(([, instead]) => instead);
  }

  /**
   * @param {Row} row
   * @param {boolean[]} chosen
   */
  function tagsOf(row, chosen) {
    const swapped = swapsOf(row, chosen);
    if (!swapped.length) return row.tags;
    const kept = row.tags.filter((tag) => facets[tag] !== facets[swapped[0]]);
    return [...new Set([...kept, ...swapped])];
  }

  /**
   * A row must have one of the choices of each facet in use. A choice's count ignores its own facet.
   * @param {boolean[]} chosen
   */
  function select(chosen) {
    const inUse = [...new Set(facets.filter((_, at) => chosen[at]))];
    const counts = boxes.map(() => 0);
    const found = [];
    for (const row of search ? search.find(query.value, rows) : rows) {
      if (state.only && row.element.dataset.id !== state.only) continue;
      const tags = tagsOf(row, chosen);
      const unmet = inUse.filter((facet) => !tags.some((tag) => chosen[tag] && facets[tag] === facet));
      if (unmet.length === 0) found.push(row);
      if (unmet.length > 1) continue;
      for (const tag of tags) if (!unmet.length || facets[tag] === unmet[0]) counts[tag] += 1;
    }
    return { found, counts };
  }

  /**
   * @param {Row} row
   * @param {number} column
   */
  function cellOf(row, column) {
    return row.element instanceof HTMLTableRowElement ? row.element.cells[column] : undefined;
  }

  /**
   * @param {Row} row
   * @param {boolean[]} chosen
   */
  function showSwaps(row, chosen) {
    const cell = row.swaps.length && cellOf(row, columnNames.indexOf(facets[row.swaps[0][1]]));
    if (!cell) return;
    row.usual ??= cell.textContent;
    const swapped = [...new Set(swapsOf(row, chosen))].sort((a, b) => a - b);
    const text = swapped.map((tag) => values[tag]).join(", ") || row.usual;
    if (cell.textContent !== text) cell.textContent = text;
  }

  /**
   * Times go by their length, and other figures by their first number. Rows without one come last.
   * @param {Row[]} found
   */
  function sorted(found) {
    if (state.column < 0) return found;
    const isTime = columnNames[state.column] === "time";
    const keyed = found.map((row) => {
      const cell = cellOf(row, state.column);
      const text = (state.column ? cell : cell?.firstChild)?.textContent?.trim() ?? "";
      const number = parseFloat(isTime ? (row.element.dataset.time ?? "") : state.column ? text : "");
      return { row, text, number, group: text ? Number(Number.isNaN(number)) : 2 };
    });
    const sign = state.descending ? -1 : 1;
    keyed.sort((a, b) => a.group - b.group || sign * (a.number - b.number || collator.compare(a.text, b.text)));
    return keyed.map(({ row }) => row);
  }

  function parameters() {
    const all = new URLSearchParams();
    if (query.value.trim()) all.set("q", query.value.trim());
    for (const box of boxes) if (box.checked) all.append(box.name, box.value);
    if (state.only) all.set("only", state.only);
    if (state.column >= 0) all.set("sort", (state.descending ? "-" : "") + columnNames[state.column]);
    return all;
  }

  function show() {
    const chosen = boxes.map((box) => box.checked);
    const { found, counts } = select(chosen);
    found.forEach((row) => showSwaps(row, chosen));
    holder.replaceChildren();
    for (const row of sorted(found).slice(0, state.limit)) holder.append(row.element);

    boxes.forEach((box, at) => {
      const tally = box.parentElement?.lastChild;
      if (tally && tally.textContent !== String(counts[at])) tally.textContent = String(counts[at]);
      box.parentElement?.classList.toggle("none", !counts[at] && !chosen[at]);
    });
    headings.forEach((heading, at) => {
      if (at !== state.column) heading.removeAttribute("aria-sort");
      else heading.setAttribute("aria-sort", state.descending ? "descending" : "ascending");
    });
    const [some, all] = [found.length, rows.length].map((count) => count.toLocaleString("en"));
    const noun = rows.length === 1 ? catalog.dataset.noun?.slice(0, -1) : catalog.dataset.noun;
    find("[role=status]").textContent = `${some === all ? all : `${some} of ${all}`} ${noun}`;
    find(".nothing").hidden = found.length > 0;
    find(".more").hidden = found.length <= state.limit;
    find(".more").textContent = `Show all ${some}`;
    find(".clear").hidden = !query.value && !state.only && !chosen.includes(true);
    const carry = find(".carry");
    if (carry instanceof HTMLAnchorElement) carry.search = parameters().toString();
    catalog.dispatchEvent(new CustomEvent("catalog:shown", { detail: { chosen: parameters() } }));
  }

  /** @param {string[]} complaints */
  function complain(complaints) {
    const notice = catalog.querySelector(".unknown");
    notice?.replaceChildren(complaints.join(" "));
    notice?.toggleAttribute("hidden", !complaints.length);
  }

  async function change() {
    state.limit = SHOWN_AT_FIRST;
    complain([]);
    spellbook.remember(parameters());
    if (query.value && !search) await prepareSearch();
    show();
  }

  function showAll() {
    state.limit = Infinity;
    show();
  }

  /**
   * Sets the controls from a URL. Returns a sentence for each value that the list does not have.
   * @param {URLSearchParams} given
   */
  function apply(given) {
    const complaints = [];
    const choices = [...boxes, ...inputs("hidden")];
    query.value = given.get("q") ?? "";
    boxes.forEach((box) => (box.checked = false));
    for (const [name, value] of given) {
      const ofFacet = choices.filter((choice) => choice.name === name);
      const meant = ofFacet.filter((choice) => choice.value.toLowerCase() === value.trim().toLowerCase());
      if (value && ofFacet.length && !meant.length) {
        complaints.push(`This list has no ${name} “${value}”, so that filter is left out.`);
      }
      for (const choice of meant) {
        choice.checked = true;
        choice.closest("details")?.toggleAttribute("open", true);
      }
    }
    const sort = given.get("sort") ?? "";
    state.descending = sort.startsWith("-");
    state.column = columnNames.indexOf(sort.replace(/^-/, "").toLowerCase());
    if (sort && headings.length && state.column < 0) complaints.push(`It has no column “${sort}” to sort by.`);
    state.only = given.get("only") ?? "";
    if (state.only && !rows.some((row) => row.element.dataset.id === state.only)) {
      complaints.push(`This list has no “${state.only}”.`);
    }
    return complaints;
  }

  /** Shows the list as its URL describes it and, after Back, at the row that was left. */
  async function restore() {
    complain(apply(new URLSearchParams(location.search)));
    /** @type {Departure | null} */
    const departure = history.state;
    state.limit = departure?.limit ?? SHOWN_AT_FIRST;
    if (query.value && !search) await prepareSearch();
    show();
    const left = departure && rows[departure.row]?.element;
    if (!left?.isConnected) return;
    left.querySelector("a")?.focus({ preventScroll: true });
    scrollBy(0, left.getBoundingClientRect().top - (departure?.top ?? 0));
  }

  /** @param {Element | undefined} element The row of the link that is followed, or else the first in sight. */
  function noteDeparture(element) {
    if (!element) return;
    const row = rows.findIndex((it) => it.element === element);
    /** @type {Departure} */
    const departure = { row, top: element.getBoundingClientRect().top, limit: state.limit };
    spellbook.rememberNow(parameters(), departure);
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
  query.addEventListener("focus", prepareSearch, { once: true });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.closest("a")) return;
    const shown = [...holder.children];
    noteDeparture(
      shown.find((row) => row.contains(target)) ?? shown.find((row) => row.getBoundingClientRect().bottom > 0),
    );
  });
  find("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!query.value) return;
    await change();
    holder.querySelector("a")?.click();
  });
  find(".clear").addEventListener("click", () => {
    query.value = "";
    state.only = "";
    boxes.forEach((box) => (box.checked = false));
    change();
    query.focus();
  });
  find(".more").addEventListener("click", () => {
    showAll();
    holder.children[SHOWN_AT_FIRST]?.querySelector("a")?.focus();
  });
  catalog.querySelector(".print")?.addEventListener("click", () => print());
  addEventListener("beforeprint", showAll);
  // Going back may refill the form after this script has run.
  addEventListener("pageshow", (event) => event.persisted || restore());

  const filters = catalog.querySelector(".filters");
  if (filters) {
    const narrow = matchMedia("(max-width: 56rem)");
    const fit = () => filters.toggleAttribute("open", !narrow.matches);
    narrow.addEventListener("change", fit);
    fit();
  }
  restore();
})();

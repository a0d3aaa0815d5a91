// What every page has: the choice of light or dark, and a search of the whole book.
"use strict";

/** What the site's scripts share. */
const spellbook = {
  root: new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src),

  /** Set by `search-index.js`. @type {SearchIndex | undefined} */
  index: undefined,

  /** Set by `search.js`. @type {((index: SearchIndex) => Search) | undefined} */
  makeSearch: undefined,

  /** @type {Promise<Search> | undefined} */
  loading: undefined,

  /** The timer of `remember`. @type {number | undefined} */
  pending: undefined,

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string | number | boolean | URL>} attributes
   * @param {...(Node | string)} children
   * @returns {HTMLElementTagNameMap[Tag]}
   */
  make(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
  },

  /**
   * Loads the search when it is first wanted. A script loads from file://, where fetch() does not.
   * @returns {Promise<Search>}
   */
  search() {
    /** @param {string} name */
    const load = (name) =>
      new Promise((resolve, reject) => {
        const script = spellbook.make("script", { src: new URL(`assets/${name}`, spellbook.root) });
        script.addEventListener("load", resolve);
        script.addEventListener("error", () => reject(new Error(`${name} did not load`)));
        document.head.append(script);
      });
    spellbook.loading ??= Promise.all([load("search.js"), load("search-index.js")]).then(() => {
      if (!spellbook.makeSearch || !spellbook.index) throw new Error("the search index is damaged");
      return spellbook.makeSearch(spellbook.index);
    });
    return spellbook.loading;
  },

  /**
   * Puts a page's state in its URL. Safari refuses more than a hundred such changes in ten seconds,
   * so they wait for a pause.
   * @param {URLSearchParams} parameters
   */
  remember(parameters) {
    clearTimeout(spellbook.pending);
    spellbook.pending = setTimeout(() => spellbook.rememberNow(parameters, null), 120);
  },

  /**
   * @param {URLSearchParams} parameters
   * @param {unknown} state What `history.state` gives on coming back.
   */
  rememberNow(parameters, state) {
    clearTimeout(spellbook.pending);
    const url = new URL(location.href);
    url.search = parameters.toString();
    history.replaceState(state, "", url);
  },
};

(() => {
  const { make } = spellbook;
  const page = document.documentElement;
  const THEME = "spellbook-theme";
  const MOST_HITS = 12;

  /**
   * A browser may deny storage to a file; the choice then lasts for one page.
   * @template T
   * @param {(storage: Storage) => T} use
   */
  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };
  page.classList.add("js");
  page.dataset.theme = stored((storage) => storage.getItem(THEME)) ?? "";

  function themeButton() {
    const button = make("button", { type: "button", class: "theme", "aria-label": "Dark pages" });
    const isDark = () =>
      page.dataset.theme
        ? page.dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
    button.setAttribute("aria-pressed", String(isDark()));
    button.addEventListener("click", () => {
      page.dataset.theme = isDark() ? "light" : "dark";
      button.setAttribute("aria-pressed", String(isDark()));
      stored((storage) => storage.setItem(THEME, page.dataset.theme ?? ""));
    });
    return button;
  }

  function finder() {
    const input = make("input", {
      type: "search",
      role: "combobox",
      placeholder: "Find a page",
      "aria-label": "Find a page",
      "aria-controls": "found",
      "aria-expanded": false,
      "aria-autocomplete": "list",
      autocomplete: "off",
      spellcheck: false,
    });
    const list = make("div", { id: "found", role: "listbox", "aria-label": "Pages", hidden: "" });
    const box = make("div", { class: "finder", role: "search" }, input, list);
    let active = 0;

    /** @param {boolean} isOpen */
    function open(isOpen) {
      list.hidden = !isOpen;
      input.setAttribute("aria-expanded", String(isOpen));
    }

    /** @param {number} position */
    function activate(position) {
      const options = list.querySelectorAll("a");
      active = (position + options.length) % (options.length || 1);
      options.forEach((option, at) => option.setAttribute("aria-selected", String(at === active)));
      input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
      options[active]?.scrollIntoView({ block: "nearest" });
    }

    async function show() {
      const search = await spellbook.search();
      const found = search.find(input.value, search.pages);
      const options = found.slice(0, MOST_HITS).map(({ title, about, file }, at) => {
        const href = new URL(file, spellbook.root);
        const attributes = { id: `found-${at}`, role: "option", tabindex: -1, href };
        return make("a", attributes, title, make("small", {}, about));
      });
      const more = found.length - options.length;
      const remark = options.length ? `And ${more.toLocaleString("en")} more.` : "No page matches.";
      list.replaceChildren(...options, ...(more || !options.length ? [make("p", {}, remark)] : []));
      open(input.value.trim() !== "" && document.activeElement === input);
      activate(0);
    }

    input.addEventListener("focus", show);
    input.addEventListener("input", show);
    input.addEventListener("blur", () => open(false));
    list.addEventListener("mousedown", (event) => event.preventDefault());
    input.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return;
      if (event.key === "ArrowDown") activate(active + 1);
      else if (event.key === "ArrowUp") activate(active - 1);
      else if (event.key === "Enter") list.querySelectorAll("a")[active]?.click();
      else if (event.key === "Escape") open(false);
      else return;
      event.preventDefault();
    });
    return box;
  }

  document.addEventListener("DOMContentLoaded", () => {
    document.querySelector(".spine")?.append(finder(), themeButton());
  });

  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input[type=search], textarea");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const box = document.querySelector(".catalog input[name=q]") ?? document.querySelector(".finder input");
    if (box instanceof HTMLInputElement) box.select();
  });
})();

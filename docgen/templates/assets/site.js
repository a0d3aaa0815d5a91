// What every page has: the choice of light or dark, and a search of the whole book.
"use strict";

const spellbook = {
  root: new URL("..", document.currentScript.src),

  // Lower case without accents or apostrophes, so that "bigbys" finds "Bigby's".
  fold: (text) => text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase(),

  words: (query) => spellbook.fold(query).split(/\s+/).filter(Boolean),

  // 0 is the best match, and -1 none.
  rank(words, name, rest) {
    if (!words.every((word) => name.includes(word) || rest.includes(word))) return -1;
    const phrase = words.join(" ");
    if (name === phrase) return 0;
    if (name.startsWith(phrase)) return 1;
    return words.every((word) => name.includes(word)) ? 2 : 3;
  },

  make(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  },

  // Safari refuses more than a hundred of these in ten seconds, so they wait for a pause.
  remember(parameters) {
    clearTimeout(spellbook.pending);
    spellbook.pending = setTimeout(() => {
      const url = new URL(location);
      url.search = parameters;
      history.replaceState(null, "", url);
    }, 120);
  },
};

(() => {
  const { make } = spellbook;
  const page = document.documentElement;
  const THEME = "spellbook-theme";
  const MOST_HITS = 12;

  // A browser may deny storage to a file; the choice then lasts for one page.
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
    button.setAttribute("aria-pressed", isDark());
    button.addEventListener("click", () => {
      page.dataset.theme = isDark() ? "light" : "dark";
      button.setAttribute("aria-pressed", isDark());
      stored((storage) => storage.setItem(THEME, page.dataset.theme));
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
    let entries = [];
    let active = 0;

    function open(isOpen) {
      list.hidden = !isOpen;
      input.setAttribute("aria-expanded", isOpen);
    }

    function activate(position) {
      const options = list.querySelectorAll("a");
      active = (position + options.length) % (options.length || 1);
      options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
      input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
      options[active]?.scrollIntoView({ block: "nearest" });
    }

    function show() {
      const words = spellbook.words(input.value);
      const ranked = [[], [], [], []];
      for (const entry of entries) ranked[spellbook.rank(words, entry.name, entry.rest)]?.push(entry);
      const option = ({ title, about, file }, at) => {
        const href = new URL(file, spellbook.root);
        const attributes = { id: `found-${at}`, role: "option", tabindex: -1, href };
        return make("a", attributes, title, make("small", {}, about));
      };
      const options = ranked.flat().slice(0, MOST_HITS).map(option);
      list.replaceChildren(...(options.length ? options : [make("p", {}, "No page matches.")]));
      open(words.length > 0 && entries.length > 0);
      activate(0);
    }

    // A script loads from file://, where fetch() does not.
    function load() {
      const script = make("script", { src: new URL("assets/search-index.js", spellbook.root) });
      script.addEventListener("load", () => {
        entries = spellbook.pages.map(([title, about, file]) => {
          return { title, about, file, name: spellbook.fold(title), rest: spellbook.fold(about) };
        });
        show();
      });
      document.head.append(script);
    }

    input.addEventListener("focus", load, { once: true });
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
    const typing = event.target.matches("input[type=search], textarea");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    (document.querySelector(".catalog form input") ?? document.querySelector(".finder input"))?.select();
  });
})();

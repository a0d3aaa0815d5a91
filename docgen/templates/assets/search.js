// Answers queries from the index of words in search-index.js. No keystroke reads a description: a
// query's words are looked up in the list of terms, and only their lists of pages are decoded.
"use strict";

/**
 * @typedef {object} SearchIndex
 * @property {[title: string, about: string, file: string][]} pages
 * @property {string} terms A word on each line, or a label and a number, such as "circle 6".
 * @property {string} postings For each term, the gaps between the positions of its pages.
 *
 * @typedef {object} Findable
 * @property {string} name Its name, folded.
 * @property {number} page Its page's position in the index, or -1.
 * @property {string} [words] Other words that it shows, each after a space.
 *
 * @typedef {object} Search
 * @property {(Findable & {title: string, about: string, file: string})[]} pages
 * @property {(text: string) => string} fold
 * @property {(text: string) => string[]} split
 * @property {<T extends Findable>(query: string, among: T[]) => T[]} find Those that match every
 *   part of the query, the best first.
 */

spellbook.makeSearch = (index) => {
  /**
   * Lower case without accents or apostrophes, so that "bigbys" finds "Bigby's".
   * @param {string} text
   */
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();

  /** @param {string} text */
  const split = (text) => fold(text).split(/[^\p{Alphabetic}\p{N}\p{M}]+/u).filter(Boolean);

  const terms = fold(index.terms).split("\n");
  const postings = index.postings.split("\n");
  const labels = new Set(terms.filter((term) => term.includes(" ")).map((term) => term.split(" ")[0]));

  /**
   * A query's words, with "circle 6" or "6th circle" taken as one.
   * @param {string[]} words
   */
  function partsOf(words) {
    const parts = [];
    for (let at = 0; at < words.length; at += 1) {
      const [word, next = ""] = words.slice(at, at + 2);
      const ordinal = /^(\d+)(?:st|nd|rd|th)$/.exec(word);
      if (labels.has(word) && /^\d+$/.test(next)) parts.push(`${word} ${next}`);
      else if (ordinal && labels.has(next)) parts.push(`${next} ${ordinal[1]}`);
      else parts.push(word);
      if (parts.at(-1) !== word) at += 1;
    }
    return parts;
  }

  /**
   * A number must match whole, and a word at its start. Scripts that put no spaces between words
   * match anywhere.
   * @param {string} part
   */
  function matcherOf(part) {
    const isWhole = /(^| )\d+$/.test(part);
    const isUnspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(part);
    const pages = new Uint8Array(index.pages.length);
    terms.forEach((term, at) => {
      if (!(isWhole ? term === part : isUnspaced ? term.includes(part) : term.startsWith(part))) return;
      let page = 0;
      for (const gap of postings[at].split(" ")) pages[(page += Number(gap))] = 1;
    });
    const inWords = isWhole ? ` ${part} ` : ` ${part}`;
    const isPhrase = part.includes(" ");
    /** @param {Findable} it */
    return (it) =>
      pages[it.page] === 1 ||
      (isPhrase ? `${it.name} `.includes(`${part} `) : it.name.includes(part) || it.words?.includes(inWords));
  }

  /** While a query is typed, only its last part changes. @type {Map<string, ReturnType<typeof matcherOf>>} */
  let matchers = new Map();

  return {
    fold,
    split,
    pages: index.pages.map(([title, about, file], page) => ({ title, about, file, page, name: fold(title) })),
    find(query, among) {
      const [whole, parts] = [fold(query).trim(), partsOf(split(query))];
      // A query of signs alone, such as "+", is looked for in names.
      if (!parts.length) return among.filter((it) => it.name.includes(whole));
      matchers = new Map(parts.map((part) => [part, matchers.get(part) ?? matcherOf(part)]));
      const tests = [...matchers.values()];
      /** @type {(typeof among)[]} */
      const ranked = [[], [], [], []];
      for (const it of among) {
        if (!tests.every((test) => test(it))) continue;
        if (it.name.startsWith(whole)) ranked[it.name === whole ? 0 : 1].push(it);
        else ranked[parts.every((part) => it.name.includes(part)) ? 2 : 3].push(it);
      }
      return ranked.flat();
    },
  };
};

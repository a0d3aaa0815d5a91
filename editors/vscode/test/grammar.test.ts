// Runs the grammar through the tokeniser that VS Code itself uses.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import { INITIAL, Registry, parseRawGrammar } from "vscode-textmate";

const GRAMMAR = "syntaxes/dfn.tmLanguage.json";

/** A line, some text in it, and the scope that text must have. */
const CASES: [string, string, string][] = [
  ["[LOOTLIST gems] // rare", "LOOTLIST gems", "entity.name.type.dfn"],
  ["[LOOTLIST gems] // rare", "// rare", "comment.line.double-slash.dfn"],
  ["{ Gems of the deep", " Gems of the deep", "comment.line.title.dfn"],
  ["gett2a=rat", "gett2a", "keyword.control.import.dfn"],
  ["STR = 5 10", "STR", "entity.name.tag.dfn"],
  ["ID=0x00ee//a rat", "0x00ee", "constant.numeric.dfn"],
  ["3|ITEMLIST=gems", "ITEMLIST", "entity.name.tag.dfn"],
  ["GET=orc_2", "orc_2", "source.dfn"],
];

void test("each part of a line has its scope", async () => {
  await loadWASM(await readFile("node_modules/vscode-oniguruma/release/onig.wasm"));
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: async () => parseRawGrammar(await readFile(GRAMMAR, "utf8"), GRAMMAR),
  });
  const grammar = await registry.loadGrammar("source.dfn");
  assert.ok(grammar);
  for (const [line, text, scope] of CASES) {
    const { tokens } = grammar.tokenizeLine(line, INITIAL);
    const token = tokens.find(({ startIndex, endIndex }) => line.slice(startIndex, endIndex) === text);
    assert.equal(token?.scopes.at(-1), scope, line);
  }
});

// The exact distribution of a spell's damage and healing at any skills. It evaluates the formulas
// of the model that the page carries, in exact fractions, and knows no rule of any game.
"use strict";

/** @typedef {[bigint, bigint]} Fraction In lowest terms, with a positive denominator. */
/** @typedef {[Fraction, number][]} Outcomes Each possible value once, with its probability. */
/** @typedef {string | number} Operand A fraction such as "3/4", or a position in a list of values. */
/** @typedef {Operand | unknown[]} Tree An operand, or an operation's name and its arguments. */
/**
 * @typedef {object} Step The skill of a slider, or else a formula.
 * @property {number} [slider]
 * @property {string[] | null} [table] The effective skill for each value of the slider.
 * @property {number} formula
 * @property {Operand[]} operands The formula's variables; a position is that of an earlier step.
 * @property {Operand} when The step counts as 0 while this is 0.
 * @property {number[]} [live] If it depends on dice, the random steps still needed after it.
 */
/** @typedef {{formulas: Tree[], steps: Step[], totals: Record<string, Operand>}} Model */

/* exported amountOdds */
const amountOdds = (() => {
  // Past this many pairs of values a slider would stutter.
  const MOST_WORK = 5e6;
  const ROOT_PRECISION = 1000000n;
  let work = 0;

  /** @param {number} units */
  function spend(units) {
    work += units;
    if (work > MOST_WORK) throw new RangeError("too many ways for the dice to fall");
  }

  /** @type {(top: bigint, bottom: bigint) => Fraction} */
  function ratio(top, bottom) {
    let [common, rest] = [top, bottom];
    while (rest) [common, rest] = [rest, common % rest];
    if (common < 0n !== bottom < 0n) common = -common;
    return [top / common, bottom / common];
  }

  /** @type {(value: bigint | number | boolean | string) => Fraction} */
  const whole = (value) => [BigInt(value), 1n];
  /** @type {(value: Fraction) => bigint} */
  const floor = ([top, bottom]) => top / bottom - (top % bottom < 0n ? 1n : 0n);
  /** @type {(value: Fraction) => Fraction} */
  const negate = ([top, bottom]) => [-top, bottom];
  /** @type {(a: Fraction, b: Fraction) => bigint} Above zero if `a` is the greater. */
  const compare = (a, b) => a[0] * b[1] - b[0] * a[1];

  /** @type {(operand: Operand, values: Fraction[]) => Fraction} */
  function read(operand, values) {
    if (typeof operand === "number") return values[operand];
    const [top, bottom = "1"] = operand.split("/");
    return [BigInt(top), BigInt(bottom)];
  }

  /** @type {Record<string, (value: Fraction) => Fraction>} */
  const UNARY = {
    negate,
    not: ([top]) => whole(!top),
    floor: (value) => whole(floor(value)),
    ceil: (value) => whole(-floor(negate(value))),
    trunc: ([top, bottom]) => whole(top / bottom),
    round: ([top, bottom]) => whole((2n * top + (top < 0n ? -bottom : bottom)) / (2n * bottom)),
    abs: (value) => (value[0] < 0n ? negate(value) : value),
    sqrt([top, bottom]) {
      const square = (top * ROOT_PRECISION ** 2n) / bottom;
      let root = square;
      while (root * root > square) root = (root + square / root) / 2n;
      return ratio(root, ROOT_PRECISION);
    },
  };

  /** @type {Record<string, (a: Fraction, b: Fraction) => Fraction>} */
  const BINARY = {
    add: (a, b) => ratio(a[0] * b[1] + b[0] * a[1], a[1] * b[1]),
    subtract: (a, b) => ratio(compare(a, b), a[1] * b[1]),
    multiply: (a, b) => ratio(a[0] * b[0], a[1] * b[1]),
    divide: (a, b) => ratio(a[0] * b[1], a[1] * b[0]),
    or: (a, b) => whole(a[0] !== 0n || b[0] !== 0n),
    and: (a, b) => whole(a[0] !== 0n && b[0] !== 0n),
    less: (a, b) => whole(compare(a, b) < 0n),
    at_most: (a, b) => whole(compare(a, b) <= 0n),
    greater: (a, b) => whole(compare(a, b) > 0n),
    at_least: (a, b) => whole(compare(a, b) >= 0n),
    equal: (a, b) => whole(compare(a, b) === 0n),
    unequal: (a, b) => whole(compare(a, b) !== 0n),
    min: (a, b) => (compare(a, b) < 0n ? a : b),
    max: (a, b) => (compare(a, b) > 0n ? a : b),
  };

  /**
   * Follows each case by its own outcomes, and adds up the probabilities of equal results.
   * @template From, To
   * @param {[From, number][]} cases
   * @param {(value: From) => [To, number][]} follow
   * @returns {[To, number][]}
   */
  function then(cases, follow) {
    if (cases.length === 1 && cases[0][1] === 1) return follow(cases[0][0]);
    /** @type {Map<string, [To, number]>} */
    const merged = new Map();
    for (const [value, weight] of cases) {
      const results = follow(value);
      spend(results.length);
      for (const [result, chance] of results) {
        const key = String(result);
        merged.set(key, [result, weight * chance + (merged.get(key)?.[1] ?? 0)]);
      }
    }
    return [...merged.values()];
  }

  /** @type {(value: Fraction) => Outcomes} */
  const sure = (value) => [[value, 1]];
  /** @type {(left: Outcomes, right: Outcomes, name: string) => Outcomes} */
  const combine = (left, right, name) => then(left, (a) => then(right, (b) => sure(BINARY[name](a, b))));

  /** @type {(a: bigint, b: bigint) => Outcomes} */
  function between(a, b) {
    const [least, length] = [a < b ? a : b, Math.abs(Number(a - b)) + 1];
    spend(length);
    return Array.from({ length }, (_, at) => [whole(least + BigInt(at)), 1 / length]);
  }

  /** @type {(count: bigint, sides: bigint) => Outcomes} */
  function dice(count, sides) {
    let total = sure(whole(0));
    for (let die = 0n; die < count; die++) total = combine(total, between(1n, sides), "add");
    return total;
  }

  /** @type {(tree: Tree, variables: Fraction[]) => Outcomes} */
  function outcomes(tree, variables) {
    if (!Array.isArray(tree)) return sure(read(tree, variables));
    const [name, head, ...others] = /** @type {[string, ...Tree[]]} */ (tree);
    /** @param {Tree} operand */
    const of = (operand) => outcomes(operand, variables);
    const first = of(head);
    switch (name) {
      case "chain": {
        const links = /** @type {[string, Tree][]} */ (others);
        return links.reduce((total, [operator, operand]) => combine(total, of(operand), operator), first);
      }
      case "min":
      case "max":
        return others.map(of).reduce((all, next) => combine(all, next, name), first);
      case "clamp":
        return combine(combine(first, of(others[0]), "max"), of(others[1]), "min");
      case "if":
        return then(first, ([truth]) => of(others[truth ? 0 : 1]));
      case "chance":
        return then(first, ([top, bottom]) => {
          if (top <= 0n || top >= bottom) return sure(whole(top > 0n));
          const chance = Number(top) / Number(bottom);
          return [[whole(0), 1 - chance], [whole(1), chance]];
        });
      case "between":
      case "dice": {
        const [roll, second] = [name === "dice" ? dice : between, of(others[0])];
        return then(first, (a) => then(second, (b) => roll(floor(a), floor(b))));
      }
      default:
        return then(first, (value) => sure(UNARY[name](value)));
    }
  }

  /**
   * Throws a RangeError if the dice can fall in too many ways.
   * @param {Model} model
   * @param {number[]} sliders
   * @returns {Record<string, [number, number][]>} For each total, its amounts with their probabilities.
   */
  return (model, sliders) => {
    work = 0;
    /** @type {Fraction[]} The value of each step; for a random one, in the case at hand. */
    const values = [];
    /** @type {[Fraction[], number][]} The joint distribution of the live steps. */
    let cases = [[[], 1]];
    /** @type {number[]} */
    let live = [];
    /** @param {Fraction[]} one */
    const enter = (one) => live.forEach((step, at) => (values[step] = one[at]));
    /** @type {(step: Step) => Outcomes} */
    const evaluate = ({ slider, table, formula, operands, when }) => {
      if (slider !== undefined) return sure(read(table?.[sliders[slider]] ?? String(sliders[slider]), []));
      if (!read(when, values)[0]) return sure(whole(0));
      return outcomes(model.formulas[formula], operands.map((operand) => read(operand, values)));
    };
    model.steps.forEach((step, at) => {
      const kept = step.live;
      if (!kept) {
        values[at] = evaluate(step)[0][0];
        return;
      }
      cases = then(cases, (one) => {
        enter(one);
        return then(evaluate(step), (value) => [[kept.map((it) => (it === at ? value : values[it])), 1]]);
      });
      live = kept;
    });
    /** @type {(total: Operand) => [number, number][]} */
    const amounts = (total) =>
      then(cases, (one) => {
        enter(one);
        return [[Number(floor(read(total, values))), 1]];
      });
    return Object.fromEntries(Object.entries(model.totals).map(([name, total]) => [name, amounts(total)]));
  };
})();

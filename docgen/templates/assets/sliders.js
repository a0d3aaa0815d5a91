// Keeps a spell's charts in step with its sliders, and the sliders in the URL.
"use strict";

/* global amountOdds */
(() => {
  // The plot within the picture of chart.svg.
  const [LEFT, WIDTH] = [40, 350];

  const explorer = /** @type {HTMLElement} */ ([...document.querySelectorAll(".explorer")].at(-1));
  const sliders = [...explorer.querySelectorAll("input")];
  /** @type {Model | null} */
  const model = JSON.parse(explorer.dataset.model ?? "null");
  const changing = [...explorer.querySelectorAll("[data-frames]")].map((element) => ({
    element,
    by: (element.getAttribute("data-by") ?? "").split(" ").map((at) => sliders[Number(at)]),
    stride: Number(element.getAttribute("data-stride")),
    frames: (element.getAttribute("data-frames") ?? "").split("|"),
  }));

  /** @type {(element: Element | null | undefined, value: string) => void} */
  function put(element, value) {
    if (element instanceof SVGElement) element.setAttribute("d", value);
    else if (element && element.textContent !== value) element.textContent = value;
  }

  /** @type {(by: HTMLInputElement[], stride: number) => number} The nearest frame. */
  const frameAt = (by, stride) =>
    by.reduce((frame, { min, max, value }) => {
      const [last, position] = [max, value].map((it) => (Number(it) - Number(min)) / stride);
      return frame * (Math.floor(last) + 1) + Math.min(Math.round(position), Math.floor(last));
    }, 0);

  /** @type {(figure: Element, amounts: [number, number][]) => void} */
  function draw(figure, amounts) {
    const bars = figure.querySelector(".bars");
    const [first, size, count] = (bars?.getAttribute("data-bins") ?? "").split(" ").map(Number);
    /** @type {Map<number, number>} */
    const heights = new Map();
    let [low, high, sum] = [Infinity, -Infinity, 0];
    for (const [amount, chance] of amounts) {
      const bin = Math.floor((amount - first) / size);
      heights.set(bin, chance + (heights.get(bin) ?? 0));
      [low, high, sum] = [Math.min(low, amount), Math.max(high, amount), sum + amount * chance];
    }
    const [tallest, mean] = [Math.max(...heights.values()), Math.round(sum * 10 + 1e-9) / 10];
    /** @param {[number, number]} bar */
    const stroke = ([bin, height]) => `M${bin} 0v${Math.max(1, Math.round((height / tallest) * 99))}`;
    put(bars, [...heights].map(stroke).join(""));
    put(figure.querySelector(".mean dd"), amounts.length ? mean.toFixed(1) : "–");
    put(figure.querySelector(".range dd"), amounts.length ? [...new Set([low, high])].join("–") : "–");
    const marker = figure.querySelector(".marker");
    const across = Math.round(LEFT + (WIDTH * (mean - first + 0.5)) / (size * count));
    put(marker, marker?.getAttribute("d")?.replace(/^M-?\d+/, `M${across}`) ?? "");
  }

  /** @param {Model} model */
  function showAmounts(model) {
    /** @type {Record<string, [number, number][]>} */
    let totals = {};
    try {
      totals = amountOdds(model, sliders.map((slider) => slider.valueAsNumber));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
    for (const name of Object.keys(model.totals)) {
      const figure = explorer.querySelector(`figure.${name}`);
      if (figure) draw(figure, totals[name] ?? []);
    }
  }

  function show() {
    for (const slider of sliders) put(slider.parentElement?.querySelector("b"), slider.value);
    for (const { element, by, stride, frames } of changing) put(element, frames[frameAt(by, stride)]);
    if (model) showAmounts(model);
  }

  const given = new URLSearchParams(location.search);
  for (const slider of sliders) {
    // The slider takes the nearest value that it has, and its label shows that one.
    const value = parseFloat(given.get(slider.name) ?? "");
    if (Number.isFinite(value)) slider.valueAsNumber = value;
  }
  explorer.addEventListener("input", () => {
    show();
    spellbook.remember(new URLSearchParams(sliders.map((slider) => [slider.name, slider.value])));
  });
  if (sliders.some((slider) => slider.value !== slider.defaultValue)) show();
})();

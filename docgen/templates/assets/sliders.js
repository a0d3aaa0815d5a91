// Shows the figures that the engine worked out for the sliders' positions. It computes none itself.
"use strict";

(() => {
  const explorer = document.currentScript.previousElementSibling;
  const sliders = [...explorer.querySelectorAll("input[type=range]")];
  const steps = sliders.map((slider) => slider.dataset.steps.split(" "));
  const changing = [...explorer.querySelectorAll("[data-frames]")].map((element) => ({
    element,
    by: element.dataset.by.split(" ").map(Number),
    frames: element.dataset.frames.split("|"),
  }));
  const valueOf = (at) => steps[at][sliders[at].valueAsNumber];

  function show() {
    sliders.forEach((slider, at) => {
      slider.setAttribute("aria-valuetext", valueOf(at));
      slider.parentNode.querySelector("b").textContent = valueOf(at);
    });
    for (const { element, by, frames } of changing) {
      const frame = frames[by.reduce((sum, at) => sum * steps[at].length + sliders[at].valueAsNumber, 0)];
      if (element instanceof SVGElement) element.setAttribute("d", frame);
      else if (element.textContent !== frame) element.textContent = frame;
    }
  }

  const given = new URLSearchParams(location.search);
  sliders.forEach((slider, at) => {
    const step = steps[at].indexOf(given.get(slider.name));
    if (step >= 0) slider.value = step;
  });
  explorer.addEventListener("input", () => {
    show();
    spellbook.remember(new URLSearchParams(sliders.map((slider, at) => [slider.name, valueOf(at)])));
  });
  show();
})();

// Moves the lessons' sliders, on their pages and on their slides. markup.py writes their HTML.
"use strict";

function showFrame(figure) {
  const input = figure.querySelector("input");
  const frames = [...figure.querySelectorAll("img")];
  const current = frames[input.valueAsNumber];
  for (const frame of frames) frame.hidden = frame !== current;
  input.setAttribute("aria-valuetext", current.dataset.value);
  figure.querySelector("output").textContent = current.dataset.value;
  figure.querySelector("figcaption").textContent = current.alt;
}

document.addEventListener("input", (event) => {
  const figure = event.target.closest("figure.slider");
  if (figure) showFrame(figure);
});

// By "pageshow", a browser has put each slider back where it was before a reload.
window.addEventListener("pageshow", () => {
  document.querySelectorAll("figure.slider").forEach(showFrame);
});

// Gives each slide the largest type that fits, since fonts differ from one computer to the next.
"use strict";

const LARGEST = 36; // pixels, on a slide 720 high
const BESIDE_A_FIGURE = 28;
const SMALLEST = 18;

function fitType({ currentSlide: slide }) {
  const largest = slide.querySelector("figure") ? BESIDE_A_FIGURE : LARGEST;
  for (let size = largest; size >= SMALLEST; size--) {
    slide.style.fontSize = `${size}px`;
    if (slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth) return;
  }
}

// reveal.js sends both events.
document.addEventListener("ready", fitType);
document.addEventListener("slidechanged", fitType);

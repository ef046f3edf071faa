// Sphinx's search links to the top of a page. This takes the reader on to the words, and marks them.
// Stemmer, splitQuery and stopwords are defined by Sphinx's own scripts, on the pages that search.
"use strict";

const PASSAGES = "article :is(h2, h3, h4, p, li, dt, tr, pre)";
const WORD = /[\p{L}\p{N}_]+/gu;

// Return the start that a word shares with its stem: "entail" for "entailed", "summar" for "summary".
function root(word) {
  const stem = new Stemmer().stemWord(word);
  let length = 0;
  while (length < stem.length && stem[length] === word[length]) length++;
  return word.slice(0, length);
}

// Add the roots of the query's words to a result's address, unless it already names a section.
function passQueryOn(event) {
  const link = event.target.closest("ul.search a");
  if (!link || link.hash) return;
  const typed = link.closest("dialog")?.querySelector("input").value;
  const query = typed ?? new URLSearchParams(location.search).get("q");
  const words = splitQuery(query.toLowerCase()).filter((word) => !stopwords.has(word));
  link.search = new URLSearchParams({ find: words.map(root).join(" ") });
}

// Return the first passage that has the most of the roots. Prose comes before code.
function bestPassage(roots) {
  let best = null;
  let bestScore = 0;
  for (const passage of document.querySelectorAll(PASSAGES)) {
    const words = passage.textContent.toLowerCase().match(WORD) ?? [];
    const found = roots.filter((root) => words.some((word) => word.startsWith(root))).length;
    const score = passage.matches("pre") ? found - 0.5 : found;
    if (score > bestScore) {
      best = passage;
      bestScore = score;
    }
  }
  return best;
}

// Mark each word of a passage that starts with one of the roots.
function markWords(passage, roots) {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => !text.parentElement.closest("math"))) {
    // From the last word back, so that a mark does not move the words that are still to come.
    for (const match of [...text.data.matchAll(WORD)].reverse()) {
      if (roots.some((root) => match[0].toLowerCase().startsWith(root))) {
        const range = new Range();
        range.setStart(text, match.index);
        range.setEnd(text, match.index + match[0].length);
        range.surroundContents(document.createElement("mark"));
      }
    }
  }
}

function showHit() {
  const address = new URL(location);
  const roots = address.searchParams.get("find")?.match(WORD);
  const passage = roots && bestPassage(roots);
  if (!passage) return;
  address.searchParams.delete("find"); // or a reload would jump here again
  history.replaceState(null, "", address);
  for (const fold of document.querySelectorAll("details")) {
    if (fold.contains(passage)) fold.open = true;
  }
  markWords(passage, roots);
  const target = passage.querySelector("mark") ?? passage;
  target.scrollIntoView({ block: "center", behavior: "instant" });
}

// "pointerdown" comes before a link is opened in a new tab; "click" is also sent for the Enter key.
document.addEventListener("pointerdown", passQueryOn);
document.addEventListener("click", passQueryOn);
window.addEventListener("load", showHit); // by then the pictures above it have their heights

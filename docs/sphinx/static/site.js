// What the theme lacks: downloads from disk, hints on wide tables, and drawers that close.
"use strict";

// Save text as a file. The script beside each notebook calls this: see downloads.py.
function saveFile(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/x-ipynb+json" }));
  link.download = name;
  link.click();
}

// On a page that was opened from disk, a browser ignores "download" and shows a notebook as text.
function downloadFromDisk(event) {
  const link = event.target.closest("a[download][href$='.ipynb']");
  if (link && location.protocol === "file:") {
    event.preventDefault();
    const script = document.createElement("script");
    script.src = `${link.href}.js`;
    document.head.append(script);
  }
}

// On a phone the contents are a dialog, which would stay over the section that was picked from it.
function closeDrawer(event) {
  event.target.closest("dialog a[href]")?.closest("dialog").close();
}

// Put a hint above a table for as long as it is wider than the box that it scrolls in.
function watchWidth(box) {
  const hint = document.createElement("p");
  hint.className = "scroll-hint";
  hint.textContent = "Scroll sideways for more columns →";
  hint.hidden = true;
  box.before(hint);
  new ResizeObserver(() => {
    const scrolls = box.scrollWidth > box.clientWidth + 1;
    hint.hidden = !scrolls;
    box.tabIndex = scrolls ? 0 : -1;
  }).observe(box);
}

document.addEventListener("click", downloadFromDisk);
document.addEventListener("click", closeDrawer);
document.addEventListener("DOMContentLoaded", () => {
  const boxes = "article :is(.pst-scrollable-table-container, .text_html:has(> table))";
  document.querySelectorAll(boxes).forEach(watchWidth);
});

"""A deck of slides for each lesson, made from its tagged cells, for sphinx-revealjs to build.

A cell tagged ``slide`` starts a slide, and one tagged ``same-slide`` is added to the last. Of a
code cell only the output is shown, unless it is also tagged ``slide-code``. Untagged prose becomes
the speaker's notes.
"""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from urllib.parse import quote

from markup import directive, image, slider
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from entailsum.tutorial.execute import read_notebook
from entailsum.tutorial.sliders import FRAMES_TYPE

SLIDES_FOLDER = "slides"
HEADING = re.compile(r"^#{1,4} (.+)$", re.MULTILINE)  # such as "## Recap"
FRONT_MATTER = "---\norphan: true\n---\n\n"  # tells Sphinx that no contents list names this page


@dataclass
class Slide:
    """A slide's title, and the pieces of Markdown in its body and in its notes."""

    title: str
    body: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def has_deck(notebook: NotebookNode) -> bool:
    """Return True if any cell of the notebook is tagged as a slide."""
    return any("slide" in cell.metadata.get("tags", []) for cell in notebook.cells)


def deck_address(path: Path) -> str:
    """Return where a notebook's deck is, from the site's top folder."""
    return f"{SLIDES_FOLDER}/{path.stem}.html"


def write_decks(pages: dict[str, Path], source: Path) -> list[str]:
    """Write the Markdown of each lesson's deck into ``source``, and return the decks' names."""
    source.mkdir()
    names = []
    for name, path in pages.items():
        slides = slides_of(read_notebook(path)) if path.suffix == ".ipynb" else []
        if slides:
            (source / f"{name}.md").write_text(deck(slides, name), encoding="utf-8")
            names.append(name)
    return names


def slides_of(notebook: NotebookNode) -> list[Slide]:
    """Return a notebook's slides.

    Untagged prose is a note for the slide before it or, at the start of a section, for the next.
    """
    slides: list[Slide] = []
    heading = ""
    notes: list[str] = []  # the list that untagged prose is added to
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        prose = cell.source if cell.cell_type == "markdown" else ""
        *earlier, prose = HEADING.split(prose)  # text and headings alternate
        if earlier:
            heading = earlier[-1]
            notes.append(earlier[0])
            notes = []

        if "slide" in tags:
            if slides and notes is slides[-1].notes:
                notes = []
            slides.append(Slide(cell.metadata.get("slide_title", heading), notes=notes))
        if slides and ("slide" in tags or "same-slide" in tags):
            slides[-1].body.append(prose if cell.cell_type == "markdown" else code_cell(cell))
        elif "<details>" not in prose:  # an exercise is no note
            notes.append(prose)
    return slides


def deck(slides: list[Slide], name: str) -> str:
    """Return the Markdown of a deck. The first slide's title is the deck's."""
    back = f'<a href="../{quote(name)}.html">Read the lesson</a>'
    keys = f'<p class="keys">{back} · Arrow keys: move · S: speaker\'s notes · F: full screen</p>'
    slides[0].body.append(directive("{raw} html", keys))

    text = FRONT_MATTER
    for slide in slides:
        marks = "#" if slide is slides[0] else "##"
        text += "\n\n".join([f"{marks} {slide.title}", *slide.body, ""])
        notes = "\n\n".join(slide.notes).strip()
        if notes:
            text += directive("{revealjs-notes}", f"\n{notes}")
    return text


def code_cell(cell: NotebookNode) -> str:
    """Return the Markdown that shows a code cell's outputs, and its code if it is so tagged."""
    parts = [output_html(output) for output in cell.outputs]
    if "slide-code" in cell.metadata.tags:
        formatter = HtmlFormatter(noclasses=True, cssclass="code")
        parts.insert(0, highlight(cell.source, PythonLexer(), formatter))
    return directive("{raw} html", "\n".join(parts)) if parts else ""


def output_html(output: NotebookNode) -> str:
    """Return one output as HTML. A figure has its alt text as a caption."""
    data = output.get("data", {})
    if FRAMES_TYPE in data:
        return slider(data[FRAMES_TYPE]["name"], data[FRAMES_TYPE]["frames"])
    if "image/png" in data:
        alt = output.metadata.get("image/png", {}).get("alt", "")
        caption = f'<figcaption aria-hidden="true">{escape(alt)}</figcaption>'
        return f"<figure>{image(data['image/png'], alt)}{caption}</figure>"
    if "text/html" in data:
        return f'<div class="output">{data["text/html"]}</div>'
    text = data.get("text/plain", output.get("text", ""))
    return f'<pre class="output">{escape(text)}</pre>'

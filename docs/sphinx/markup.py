"""Pieces of Markdown and HTML that the site's pages and its slides share."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

OPENING = re.compile(
    r"""
    \#[ ](?P<title>.+) \n*     # "# The graph"
    (?P<lead>(?:.+\n?)*)       # the paragraph after it
    """,
    re.VERBOSE,
)


def opening(notebook: NotebookNode, path: Path) -> tuple[str, str]:
    """Return the title and the first paragraph of a notebook's first Markdown cell."""
    prose = (cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    match = OPENING.match(next(prose, ""))
    if not match:
        raise ValueError(f"{path} has no title; start its first Markdown cell with '# Title'")
    return match["title"], match["lead"].strip()


def directive(opener: str, body: str) -> str:
    """Return a MyST directive, in a fence that is longer than any run of backticks inside it."""
    longest = max(map(len, re.findall("`+", body)), default=0)
    fence = "`" * max(3, longest + 1)
    return f"{fence}{opener}\n{body}\n{fence}\n\n"


def toctree(entries: list[str], caption: str) -> str:
    """Return the directive for one part of the contents list."""
    options = [":maxdepth: 1", f":caption: {caption}", ":hidden:"]
    return directive("{toctree}", "\n".join([*options, "", *entries]))


def download_link(address: str, text: str) -> str:
    """Return a link that saves one of the site's files."""
    return f'<a href="{quote(address)}" download>{escape(text)}</a>'


def image(png: str, alt: str, attributes: str = "") -> str:
    """Return the HTML of a picture that is given in Base64."""
    return f'<img src="data:image/png;base64,{escape(png)}" alt="{escape(alt)}"{attributes}>'


def slider(name: str, frames: list[dict[str, Any]]) -> str:
    """Return the HTML of a slider over stored frames. ``static/slider.js`` makes it move."""
    middle = len(frames) // 2
    pictures = []
    for number, frame in enumerate(frames):
        hidden = "" if number == middle else " hidden"
        value = f' data-value="{escape(frame["value"])}"'
        pictures.append(image(frame["png"], frame["alt"], value + hidden))
    return (
        '<figure class="slider" data-prevent-swipe>'
        f"<label>{escape(name)} "
        f'<input type="range" min="0" max="{len(frames) - 1}" value="{middle}"> '
        f"<output>{escape(frames[middle]['value'])}</output></label>"
        f"{''.join(pictures)}"
        f'<figcaption aria-hidden="true">{escape(frames[middle]["alt"])}</figcaption>'
        "</figure>"
    )

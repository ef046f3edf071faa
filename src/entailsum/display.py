"""Summaries as pages and as a notebook's output. The markup is in ``templates/``."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, select_autoescape

from entailsum.prose.punctuation import is_closed
from entailsum.support.messages import plural

Summary = Any  # an entailsum.Summary, whose module imports this one

NOTEBOOK_CHARACTERS = 6_000  # of a longer source, a notebook shows only what surrounds the summary
CONTEXT_CHARACTERS = 500  # of a paragraph, on each side of a sentence: it may be a whole document
BLANK_LINE = re.compile(r"\n\s*\n")
ANY_WORD = re.compile(r"\w\w")
MARKDOWN_MARK = re.compile(r"[\\`*_\[\]<>&#|~$]")
MARKDOWN_LIST_MARKER = re.compile(r"^(\d*)([-+.)])")  # as in "- ", "1. " and "2) "


def render(template: str, **values: Any) -> str:
    """Fill in a template. In HTML, every value is escaped."""
    return TEMPLATES.get_template(f"{template}.j2").render(values)


def highlighted(summary: Summary, *, characters: int = NOTEBOOK_CHARACTERS) -> str:
    """Return the source as HTML, with the summary marked. Past ``characters``, it is abridged."""
    whole = sum(len(document.text) for document in summary.documents) <= characters
    return render("source.html", summary=summary, whole=whole)


def page(summary: Summary, *, whole_source: bool = False, in_digest: str = "") -> str:
    """Return a page that needs no other file: the summary, and each sentence in its paragraph.

    If ``in_digest`` is the name of the document in a digest, the page links back to its entry.
    """
    address = ""
    if in_digest:
        way_up = "../" * in_digest.count("/")
        address = f"{way_up}digest.html#{_as_anchor(in_digest)}"
    values = {"summary": summary, "whole": whole_source, "digest_address": address}
    return render("page.html", linked=True, **values)


def short_names(summary: Summary) -> list[str]:
    """Return the documents' names, without the folder that they all share."""
    names = [d.name or f"Document {number}" for number, d in enumerate(summary.documents)]
    shared = os.path.commonprefix(names).rfind(os.sep) + 1
    return [name[shared:] for name in names]


def excerpts(summary: Summary, document: int, whole: bool) -> Iterator[tuple[str, int]]:
    """Yield what to show of one document, as (text, number) pairs.

    A sentence of the summary has its number there, from 1, and the text round it has 0.
    """
    text = summary.documents[document].text
    numbers = {place: number for number, place in enumerate(summary.chosen, 1)}
    shown_to = 0  # the end of the last sentence
    context_end = 0  # the end of the text that is shown after it
    for place in sorted(numbers):
        sentence = summary.sentences[numbers[place] - 1]
        if sentence.document != document:
            continue
        block = summary.pool.blocks[place]
        context_start = max(block.start, sentence.start - CONTEXT_CHARACTERS)
        gap = None if whole else slice(context_end, context_start)
        yield _between(text, shown_to, sentence.start, gap), 0
        yield " ".join(text[sentence.start : sentence.end].split()), numbers[place]

        shown_to = sentence.end
        block_end = max(block.start + len(block.text), sentence.end)
        context_end = min(block_end, sentence.end + CONTEXT_CHARACTERS)
    gap = None if whole else slice(context_end, len(text))
    yield _between(text, shown_to, len(text), gap), 0


def _between(text: str, start: int, end: int, gap: slice | None) -> str:
    """Return ``text[start:end]``, with "[…]" in place of ``text[gap]`` if that has any words."""
    kept = text[start:end]
    if gap and ANY_WORD.search(text[gap]):
        before = text[start : gap.start]
        after = text[gap.stop : end]
        if len(before) == CONTEXT_CHARACTERS:  # it may end within a word or a number
            before = before.rsplit(" ", 1)[0]
        if len(after) == CONTEXT_CHARACTERS:
            after = after.split(" ", 1)[-1]
        kept = f"{before}\n\n[…]\n\n{after}"
    return "\n\n".join(map(_unwrapped, BLANK_LINE.split(kept)))


def _unwrapped(paragraph: str) -> str:
    """Replace each line break that falls within a sentence by a space."""
    *lines, last = paragraph.split("\n")
    ended = [line + ("\n" if not line or is_closed(line) else " ") for line in lines]
    return "".join(ended) + last


def _as_markdown(text: str) -> str:
    """Return text on one line, escaped so that Markdown finds no markup in it."""
    text = MARKDOWN_MARK.sub(r"\\\g<0>", " ".join(text.split()))
    return MARKDOWN_LIST_MARKER.sub(r"\1\\\2", text)


def _as_url(name: str) -> str:
    return quote(name, errors="surrogateescape")


def _as_anchor(name: str) -> str:
    return f"file-{_as_url(name)}"


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(["html.j2"]),
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(plural=plural, short_names=short_names, excerpts=excerpts)
TEMPLATES.filters.update(markdown=_as_markdown, url=_as_url, anchor=_as_anchor)

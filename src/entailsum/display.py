"""Summaries as pages and as a notebook's output. The markup is in ``templates/``."""

import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, select_autoescape

from entailsum.support.messages import plural

Summary = Any  # an entailsum.Summary, whose module imports this one

NOTEBOOK_CHARACTERS = 6_000  # of a longer source, a notebook shows only what surrounds the summary
CONTEXT_CHARACTERS = 500  # of a paragraph, on each side of a sentence: it may be a whole document
BLANK_LINE = re.compile(r"\n\s*\n")
WRAPPED = re.compile(r"(?<=[^.!?:])\n")  # a line that ends within a sentence


def render(template: str, **values: Any) -> str:
    """A template, filled in. In HTML, every value is escaped."""
    return TEMPLATES.get_template(f"{template}.j2").render(values)


def highlighted(summary: Summary, *, characters: int = NOTEBOOK_CHARACTERS) -> str:
    """The source with the summary marked, and the notes. Past ``characters``, it is abridged."""
    whole = sum(len(document.text) for document in summary.documents) <= characters
    return render("source.html", summary=summary, whole=whole)


def page(summary: Summary, *, whole_source: bool = False) -> str:
    """A page that needs no other file: the summary, then the paragraph round each sentence."""
    return render("page.html", summary=summary, whole=whole_source, linked=True)


def short_names(summary: Summary) -> list[str]:
    """The documents' names, without the folder that they all share."""
    names = [d.name or f"Document {number}" for number, d in enumerate(summary.documents)]
    shared = os.path.commonprefix(names).rfind(os.sep) + 1
    return [name[shared:] for name in names]


def excerpts(summary: Summary, document: int, whole: bool) -> Iterator[tuple[str, int]]:
    """What to show of one document, in pieces: each with its number in the summary, or with 0."""
    text = summary.documents[document].text
    done, reach = 0, 0  # the end of the last sentence, and of what surrounds it
    for i, number in sorted(zip(summary.chosen, count(1))):
        sentence, block = summary.sentences[number - 1], summary.pool.blocks[i]
        if sentence.document == document:
            first = max(block.start, sentence.start - CONTEXT_CHARACTERS)
            yield _between(text, done, reach, done if whole else first, sentence.start), 0
            yield " ".join(text[sentence.start : sentence.end].split()), number
            done, block_end = sentence.end, block.start + len(block.text)
            reach = max(done, min(block_end, done + CONTEXT_CHARACTERS))
    yield _between(text, done, reach, done if whole else len(text), len(text)), 0


def _between(text: str, start: int, cut: int, resume: int, end: int) -> str:
    """``text[start:end]``, with "[…]" in place of ``text[cut:resume]`` if that has any words."""
    kept = text[start:end]
    if re.search(r"\w\w", text[cut:resume]):
        before, after = text[start:cut], text[resume:end]
        if len(before) == CONTEXT_CHARACTERS:  # it may end within a word or a number
            before = before.rsplit(" ", 1)[0]
        if len(after) == CONTEXT_CHARACTERS:
            after = after.split(" ", 1)[-1]
        kept = f"{before}\n\n[…]\n\n{after}"
    return "\n\n".join(WRAPPED.sub(" ", part) for part in BLANK_LINE.split(kept))


def _as_markdown(text: str) -> str:
    """Text on one line, in which Markdown finds no markup."""
    text = re.sub(r"[\\`*_\[\]<>&#|~$]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)


TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=select_autoescape(["html.j2"]),
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(plural=plural, short_names=short_names, excerpts=excerpts)
TEMPLATES.filters.update(markdown=_as_markdown, url=partial(quote, errors="surrogateescape"))

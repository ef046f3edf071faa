"""Reading the summary itself, so that none of it is lost: not its headings, nor its tables."""

import re
from collections.abc import Iterable
from dataclasses import replace
from inspect import cleandoc
from itertools import groupby
from pathlib import Path

from markdown_it import MarkdownIt

from entailsum.documents import Document, Sources, as_documents
from entailsum.prose.blocks import Block
from entailsum.prose.plain import read_text
from entailsum.readers import FORMATS, check_is_text, decode, read_bytes
from entailsum.readers.markdown import read_markdown
from entailsum.words import tokenize

INLINE_MARKDOWN = MarkdownIt("zero").enable(
    ["emphasis", "backticks", "link", "image", "escape", "entity"]
)
CODE_FENCE = re.compile(r"^ *```\w* *$", re.MULTILINE)  # chatbots put whole answers in one
BOLD_LINE = re.compile(r"^\*\*[^*\n]+\*\*:? *$", re.MULTILINE)  # **Key points**
BOLD_LABEL = re.compile(r"^\*\*((?:[^*\s]+ ){0,2}[^*\s]+)\.\*\* ")  # **New owner.** It was sold.
CITATION_MARK = re.compile(r" ?\[\d{1,3}(?:[,–-] ?\d{1,3})*\]")  # [1] or [2, 3]


def read_summary(summary: Sources, encoding: str | None = None) -> list[Document]:
    """Return the summary as documents. Text and Markdown stay as typed, with all their marks."""
    if isinstance(summary, list | tuple):
        return [document for part in summary for document in read_summary(part, encoding)]
    if isinstance(summary, str):
        if not summary.lstrip().startswith("**"):  # which would be a pattern, if it were a path
            check_is_text(summary.strip())
        return [Document(summary)]
    if isinstance(summary, Path) and FORMATS.get(summary.suffix.lower()) == "markdown":
        return [Document(decode(read_bytes(summary.expanduser()), str(summary), encoding))]
    return as_documents(summary, encoding)


def is_as_typed(document: Document) -> bool:
    """Return True if the document's text is all that was typed, and not a reader's choice of it."""
    is_text_file = FORMATS.get(Path(document.name).suffix.lower(), "text") == "text"
    return is_text_file and _words_of(document.blocks) <= set(tokenize(document.text))


def _words_of(blocks: Iterable[Block]) -> set[str]:
    return {word for block in blocks for word in tokenize(block.text)}


def summary_blocks(document: Document) -> list[Block]:
    """Return every block of a summary, whether or not a summarizer would take it for prose."""
    return typed_blocks(document.text) if is_as_typed(document) else list(document.blocks)


def typed_blocks(text: str) -> list[Block]:
    """Return the blocks of a text that may have Markdown's marks, without those marks.

    The plain reader finds the blocks, because a summary's single line breaks often mean something.
    """
    text = cleandoc("\n".join(text.splitlines()))
    text = BOLD_LINE.sub(_set_apart, CODE_FENCE.sub("", text))
    blocks = []
    for is_table, run in groupby(read_text(text).blocks, lambda block: block.kind == "table"):
        parts = list(run)
        rows = _table_rows(parts) if is_table else []
        blocks += rows or [replace(block, text=_without_marks(block.text)) for block in parts]
    return blocks


def _set_apart(line: re.Match[str]) -> str:
    """Make a bold line a block of its own. A bold question is a heading, and states nothing."""
    mark = "###### " if line[0].rstrip("* ").endswith("?") else ""
    return f"\n{mark}{line[0]}\n"


def _table_rows(lines: list[Block]) -> list[Block]:
    """Return the rows of a Markdown table, or none if that would lose any of the words."""
    typed = "\n".join(line.text for line in lines)
    rows = read_markdown(typed).blocks
    is_table = all(row.cells for row in rows)
    # Markdown drops any cells that a row has beyond its header's.
    is_whole = set(tokenize(_without_marks(typed))) <= _words_of(rows)
    return rows if is_table and is_whole else []


def _without_marks(text: str) -> str:
    text = BOLD_LABEL.sub(r"\1: ", text)
    [line] = INLINE_MARKDOWN.parseInline(text)
    words = [part.content for part in line.children or []]
    return CITATION_MARK.sub("", "".join(words))

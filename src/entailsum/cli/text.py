"""``entailsum FILE --text``: print what was read, and mark what was left out and why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from entailsum.cli.arguments import refuse
from entailsum.cli.streams import find_sources, print_notes
from entailsum.cli.terminal import print_text
from entailsum.documents import Document, as_documents
from entailsum.pool import Pool, pool_sentences
from entailsum.prose.blocks import Block
from entailsum.prose.symbols import UNKNOWN

ALLOWED = {"encoding", "language", "exclude"}


def run_text(names: list[Any], options: dict[str, Any]) -> int:
    """Print each document as the summarizer sees it."""
    options.pop("text")
    refuse(options, options.keys() - ALLOWED, "with --text")
    for source in find_sources(names, options):
        for document in as_documents(source, options.get("encoding")):
            print_text("\n".join(document_lines(document, options.get("language"))))
            print_notes(list(document.notes))
    return 0


def document_lines(document: Document, language: str | None = None) -> Iterator[str]:
    """Yield a document's name and title, and then its blocks, with one sentence on each line."""
    yield f"=== {document.name} ==="
    yield f"Title: {document.title}" + " (the file's name)" * document.title_is_name
    pool = pool_sentences(document, language)
    sentences: dict[int, list[int]] = defaultdict(list)
    for i, block in enumerate(pool.blocks):
        sentences[id(block)].append(i)
    page = None
    for block in document.blocks:
        yield ""
        lines = [(pool.page(i), sentence_line(pool, i)) for i in sentences[id(block)]]
        for own_page, line in lines or [(block.page, block_line(block))]:
            if own_page and own_page != page:
                page = own_page
                yield f"--- page {page} ---"
            yield line


def block_line(block: Block) -> str:
    """Return the line for a block that gives no sentence."""
    text = " ".join(block.text.split())
    if block.kind == "heading":
        return f"{'#' * block.level} {text}"
    return f"[left out: {block.kind}] {text}"


def sentence_line(pool: Pool, i: int) -> str:
    """Return sentence i, indented under its lead-in, after any mark of doubt."""
    if UNKNOWN in pool.texts[i]:
        mark = "[left out: unreadable] "
    elif pool.fragment[i]:
        mark = "[not chosen alone] "
    elif pool.doubts[i]:
        mark = f"[less likely: {', '.join(sorted(pool.doubts[i]))}] "
    else:
        mark = ""
    return "  " * len(pool.lead_ins_of(i)) + mark + pool.printed(i)

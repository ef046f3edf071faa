"""Claims that are the source's very words, and whether they have left their context behind."""

import re
from collections import defaultdict
from collections.abc import Iterable
from html import unescape

from entailsum.documents import Document
from entailsum.prose.blocks import Block
from entailsum.prose.lists import governs
from entailsum.prose.markers import marker_of
from entailsum.prose.wordlists import any_word
from entailsum.readers.markdown import read_markdown
from entailsum.verification.claims import Statement
from entailsum.verification.evidence import Source
from entailsum.verification.labels import run_in_label
from entailsum.verification.summaries import is_as_typed
from entailsum.words import tokenize

WORD_OR_SIGN = re.compile(r"\w+|[^\s\"'“”‘’*`]")
REJECTING_WORD = re.compile(any_word("prohibition", "disowning"), re.IGNORECASE)


def wording(text: str) -> tuple[str, ...]:
    """Return a sentence's words and signs, without its case, quotation marks and full stop."""
    return tuple(WORD_OR_SIGN.findall(unescape(text).casefold().rstrip('.:"”')))


class Copies:
    """The source's entries, by their wording."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self._entries = defaultdict(list)
        for i, evidence in enumerate(source.evidence):
            text = evidence.text
            without_label = text.removeprefix(run_in_label(text))
            without_marker = text.removeprefix(marker_of(text))
            for form in set(map(wording, {text, without_label, without_marker, str(evidence)})):
                self._entries[form].append(i)

    def original(self, statement: Statement) -> int | None:
        """Return the entry that the claim copies, with labels that the source has there too."""
        found = list(self._entries.get(wording(str(statement)), []))
        for i in self._entries.get(wording(statement.text), []):
            if set(tokenize(statement.label)) <= set(tokenize(self._surroundings(i))):
                found.append(i)
        return min(found, key=lambda i: self.is_out_of_context(statement, i), default=None)

    def is_out_of_context(self, statement: Statement, i: int) -> bool:
        """Return True if entry i is old mail, or the copy leaves out a "not" or "if" above it."""
        evidence = self.source.evidence[i]
        heading = self.source.entries[i].block.section
        title = self.source.titles[self.source.entries[i].document]
        limits = [text for text in (evidence.lead_in, run_in_label(evidence.text)) if governs(text)]
        if heading != title and REJECTING_WORD.search(heading):
            limits.append(heading)
        is_kept = set(tokenize(" ".join(limits))) <= set(tokenize(str(statement)))
        return evidence.quoted or not is_kept

    def _surroundings(self, i: int) -> str:
        entry = self.source.entries[i]
        title = self.source.titles[entry.document]
        evidence = self.source.evidence[i]
        labels = [evidence.speaker, evidence.lead_in, run_in_label(entry.text)]
        return " ".join([title, *entry.block.headings, *labels])


def is_whole_copy(summary: Document, documents: list[Document]) -> bool:
    """Return True if the summary is one of the documents from start to end, so none of it is lost.

    A summary that is still as it was typed is also tried as the Markdown reader would read it.
    """
    forms = [_all_words(summary.blocks)]
    if is_as_typed(summary):
        forms.append(_all_words(read_markdown(summary.text).blocks))
    return any(_all_words(document.blocks) in forms for document in documents)


def _all_words(blocks: Iterable[Block]) -> list[str]:
    return [word for block in blocks for word in wording(f"{block.speaker} {block.text}")]

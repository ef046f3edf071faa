"""The pool: every sentence of every document, numbered from 0, with where it came from."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np

from entailsum.documents import Document, Sources, as_documents
from entailsum.languages import Language, as_language
from entailsum.outline import Headings, main_headings
from entailsum.prose.blocks import Block
from entailsum.prose.doubts import NOT_PROSE, sentence_doubts
from entailsum.prose.fragments import find_fragments
from entailsum.prose.splitting import Sentences, locate, split_blocks
from entailsum.sentences import likely_language, split_block
from entailsum.support.checks import check_length

COLUMNS = ("document", "index", "start", "end", "lengths", "lead_in_index")
NO_LEAD_IN = -1
LANGUAGE_SAMPLE = 30  # sentences


@dataclass(frozen=True, eq=False)
class Pool:
    """Sentence i is ``texts[i]``, number ``index[i]`` of ``documents[document[i]]``.

    It stands at ``start[i]:end[i]`` in that document's text, and takes ``lengths[i]`` words to
    print, its speaker's name included. If it is an item of a list, ``lead_in_index[i]`` is the
    index of its lead-in, and otherwise -1.
    """

    documents: list[Document]
    language: Language
    texts: list[str]
    document: np.ndarray
    index: np.ndarray
    start: np.ndarray
    end: np.ndarray
    lengths: np.ndarray
    lead_in_index: np.ndarray

    def __len__(self) -> int:
        return len(self.texts)

    def subset(self, rows: np.ndarray) -> "Pool":
        """Return the pool of just these sentences."""
        columns = {name: getattr(self, name)[rows] for name in COLUMNS}
        return replace(self, texts=[self.texts[i] for i in rows], **columns)

    @cached_property
    def blocks(self) -> list[Block]:
        """For each sentence, the block that it starts in."""
        prose: list[Block] = []
        starts: list[int] = []  # as if the documents were one text
        offsets = np.cumsum([0] + [len(document.text) for document in self.documents])
        for offset, document in zip(offsets.tolist(), self.documents, strict=False):
            prose += [block for block in document.blocks if block.start is not None]
            starts += [offset + b.start for b in document.blocks if b.start is not None]
        places = np.searchsorted(starts, offsets[self.document] + self.start, side="right") - 1
        return [prose[place] for place in places.clip(min=0).tolist()]

    def page(self, i: int) -> int | None:
        """Return the page that sentence i starts on, from 1, if its format has pages."""
        block = self.blocks[i]
        if block.page is None or block.start is None:
            return None
        return block.page + bisect(block.page_breaks, self.start[i] - block.start)

    def section(self, i: int) -> str:
        """Return the nearest heading above sentence i."""
        return self.blocks[i].section

    def main_section(self, i: int) -> str:
        """Return the heading above sentence i at the level of its document's main parts."""
        return self._main_headings[self.document[i]][self.blocks[i].headings]

    @cached_property
    def _main_headings(self) -> list[dict[Headings, str]]:
        return [main_headings(document.blocks) for document in self.documents]

    @cached_property
    def filled(self) -> frozenset[int]:
        """The numbers of the documents that have a sentence here."""
        return frozenset(self.document.tolist())

    @cached_property
    def lead_in(self) -> np.ndarray:
        """For each sentence, the number of the sentence that must be printed before it, or -1."""
        lead_in = np.full(len(self), NO_LEAD_IN)
        items = np.flatnonzero(self.lead_in_index != NO_LEAD_IN).tolist()
        if items:
            places = zip(self.document.tolist(), self.index.tolist(), strict=True)
            numbers = {place: i for i, place in enumerate(places)}
            for i in items:
                place = (self.document.item(i), self.lead_in_index.item(i))
                lead_in[i] = numbers.get(place, NO_LEAD_IN)
        return lead_in

    def lead_ins_of(self, i: int) -> list[int]:
        """Return the sentences that must be printed before sentence i, the outermost first."""
        found = []
        while self.lead_in.item(i) != NO_LEAD_IN:
            i = self.lead_in.item(i)
            found.append(i)
        return found[::-1]

    def with_lead_ins(self, rows: Iterable[int]) -> list[int]:
        """Return these sentences and the lead-ins that they need, in order."""
        kept = set(rows)
        for i in list(kept):
            kept.update(self.lead_ins_of(i))
        return sorted(kept)

    @cached_property
    def first_copy(self) -> np.ndarray:
        """For each sentence, the first one that reads the same, whatever its case and spacing.

        The same words after another lead-in are no copy. A doubtful sentence, such as a pull quote,
        counts as a copy of the same words in the body.
        """
        keys = [
            normalize("NFC", text).casefold().encode("utf-8", "replace").translate(None, b" ")
            for text in self.texts
        ]
        for i in np.flatnonzero(self.lead_in != NO_LEAD_IN).tolist():
            keys[i] = keys[self.lead_in[i]] + b" " + keys[i]
        order = np.argsort(self.doubtful, kind="stable")
        seen: dict[bytes, int] = {}
        first = np.empty(len(self), int)
        first[order] = [seen.setdefault(keys[i], i) for i in order.tolist()]
        return first

    @cached_property
    def distinct(self) -> np.ndarray:
        """Which sentences are not repeats of an earlier one."""
        return self.first_copy == np.arange(len(self))

    @cached_property
    def fragment(self) -> np.ndarray:
        """Which sentences cannot be chosen themselves. In a text of nothing else, none counts."""
        is_item = self.lead_in_index != NO_LEAD_IN
        fragment = find_fragments(self.texts, self.lengths, self.lead_in, is_item)
        return ~fragment if fragment.all() else fragment

    @cached_property
    def doubts(self) -> list[frozenset[str]]:
        """For each sentence, the names of the doubts about it. ``prose.doubts`` lists them all."""
        is_item = self.lead_in_index != NO_LEAD_IN
        return sentence_doubts(self.texts, self.lengths, self.document, self.blocks, is_item)

    @cached_property
    def doubtful(self) -> np.ndarray:
        """Which sentences have any doubt about them."""
        return np.fromiter(map(bool, self.doubts), bool, len(self))

    @cached_property
    def own_prose(self) -> np.ndarray:
        """Which sentences do not look like notices, references and the like; or else all."""
        own = np.fromiter(map(NOT_PROSE.isdisjoint, self.doubts), bool, len(self))
        return own if (own & ~self.fragment).any() else np.ones(len(self), bool)

    @cached_property
    def preferred(self) -> np.ndarray:
        """Which sentences are neither fragments nor doubtful. If none is, the doubtful ones."""
        preferred = ~self.fragment & ~self.doubtful
        return preferred if preferred.any() else ~self.fragment & self.own_prose

    def printed(self, i: int) -> str:
        """Return sentence i as a summary prints it: after its speaker's name, if it has one."""
        speaker = "" if self.language.split else self.blocks[i].speaker  # whose text has the label
        return f"{speaker}: {self.texts[i]}" if speaker else self.texts[i]


def pool_sentences(
    sources: Sources, language: Language | str | None = None, encoding: str | None = None
) -> Pool:
    """Read the documents and split them into one pool of sentences, with tidy spaces."""
    documents = as_documents(sources, encoding)
    language = as_language(language)
    texts: list[str] = []
    columns: dict[str, list[int]] = {name: [] for name in COLUMNS}
    for number, document in enumerate(documents):
        found = _sentences(document, language)
        indexes = found.indexes
        texts += found.texts
        columns["document"] += [number] * len(indexes)
        columns["index"] += indexes
        columns["start"] += found.starts
        columns["end"] += found.ends
        columns["lengths"] += found.lengths()
        columns["lead_in_index"] += [found.lead_ins.get(i, NO_LEAD_IN) for i in indexes]
        check_length(len(texts))
    if not texts:
        where = ", ".join(document.name for document in documents[:3] if document.name)
        raise ValueError(f"{where or 'the input'} is empty: give at least one sentence of text")
    if language.code is None:  # a wrong guess can change a score, but never the text
        language = replace(language, code=likely_language(" ".join(texts[:LANGUAGE_SAMPLE])))
    arrays = {name: np.fromiter(values, int, len(texts)) for name, values in columns.items()}
    return Pool(documents, language, texts, **arrays)


def _sentences(document: Document, language: Language) -> Sentences:
    if document.sentences is not None:
        return locate(document.sentences, document.text)
    if language.split:
        return locate(language.split(document.text), document.text)
    code = language.code or likely_language(document.text)
    return split_blocks(document.blocks, lambda text: split_block(text, code))

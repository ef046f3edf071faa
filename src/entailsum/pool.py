"""The pool: every sentence of every document, numbered from 0, with where it came from."""

from bisect import bisect
from dataclasses import dataclass, replace
from functools import cached_property
from unicodedata import normalize

import numpy as np

from entailsum.documents import Document, Sources, as_documents
from entailsum.languages import Language, as_language
from entailsum.prose.blocks import Block, main_depth
from entailsum.prose.punctuation import join_unspaced_lines
from entailsum.prose.standalone import Located, find_fragments, locate, whole_sentences
from entailsum.sentences import likely_language, split_block
from entailsum.support.checks import check_length
from entailsum.words import count_words, is_unspaced


@dataclass(frozen=True, eq=False)
class Pool:
    """Sentence i is ``texts[i]``, number ``index[i]`` of ``documents[document[i]]``.

    It stands at ``start[i]:end[i]`` in that document's text and has ``lengths[i]`` words.
    """

    documents: list[Document]
    language: Language
    texts: list[str]
    document: np.ndarray
    index: np.ndarray
    start: np.ndarray
    end: np.ndarray
    lengths: np.ndarray

    def __len__(self) -> int:
        return len(self.texts)

    def subset(self, rows: np.ndarray) -> "Pool":
        """The pool of just these sentences."""
        arrays = ("document", "index", "start", "end", "lengths")
        columns = {name: getattr(self, name)[rows] for name in arrays}
        return replace(self, texts=[self.texts[i] for i in rows], **columns)

    @cached_property
    def blocks(self) -> list[Block]:
        """For each sentence, the block that it starts in."""
        prose = [[b for b in d.blocks if b.start is not None] for d in self.documents]
        starts = [[block.start or 0 for block in blocks] for blocks in prose]
        places = zip(self.document.tolist(), self.start.tolist(), strict=True)
        return [prose[d][max(bisect(starts[d], start) - 1, 0)] for d, start in places]

    def page(self, i: int) -> int | None:
        """The page that sentence i starts on, from 1, if its format has pages."""
        block = self.blocks[i]
        if block.page is None or block.start is None:
            return None
        return block.page + bisect(block.page_breaks, self.start[i] - block.start)

    def section(self, i: int) -> str:
        """The nearest heading above sentence i."""
        return self.blocks[i].section

    def main_section(self, i: int) -> str:
        """The heading above sentence i at the level that divides its document into main parts."""
        headings, depth = self.blocks[i].headings, self._main_depths[self.document[i]]
        return headings[depth] if depth < len(headings) else ""

    @cached_property
    def _main_depths(self) -> list[int]:
        return [main_depth(document.blocks) for document in self.documents]

    @cached_property
    def filled(self) -> frozenset[int]:
        """The numbers of the documents that have a sentence here."""
        return frozenset(self.document.tolist())

    @cached_property
    def first_copy(self) -> np.ndarray:
        """For each sentence, the first one that reads the same, whatever its case and spacing."""
        keys = (normalize("NFC", t).casefold().encode(errors="replace") for t in self.texts)
        first: dict[bytes, int] = {}
        return np.array([first.setdefault(k.translate(None, b" "), i) for i, k in enumerate(keys)])

    @cached_property
    def distinct(self) -> np.ndarray:
        """Which sentences are not repeats of an earlier one."""
        return self.first_copy == np.arange(len(self))

    @cached_property
    def lead_in(self) -> np.ndarray:
        """For each sentence, the number of the sentence that must be printed before it, or -1."""
        return np.full(len(self), -1)

    @cached_property
    def doubts(self) -> list[frozenset[str]]:
        """For each sentence, the names of the guesses that it is not the document's own prose."""
        return [block.doubts for block in self.blocks]

    @cached_property
    def fragment(self) -> np.ndarray:
        """Which sentences cannot stand alone. In a text of nothing else, none counts as one."""
        fragment = find_fragments(self.texts, self.lengths, self.document, lambda: self.blocks)
        return ~fragment if fragment.all() else fragment


def pool_sentences(
    sources: Sources, language: Language | str | None = None, encoding: str | None = None
) -> Pool:
    """Read the documents and split them into one pool of sentences, with tidy spaces."""
    documents, language = as_documents(sources, encoding), as_language(language)
    texts: list[str] = []
    places: list[int] = []
    for number, document in enumerate(documents):
        for index, (source, start, end) in enumerate(_sentences(document, language)):
            if words := source.split():
                text, length = " ".join(words), len(words)
                if not text.isascii() and is_unspaced(text):
                    text = " ".join(join_unspaced_lines(source).split())
                    length = count_words(text)
                texts.append(text)
                places += (number, index, start, end, length)
        check_length(len(texts))
    if not texts:
        where = ", ".join(document.name for document in documents[:3] if document.name)
        raise ValueError(f"{where or 'the input'} is empty: give at least one sentence of text")
    if language.code is None:  # a wrong guess can change a score, but never the text
        language = replace(language, code=likely_language(" ".join(texts[:30])))
    return Pool(documents, language, texts, *np.array(places).reshape(-1, 5).T)


def _sentences(document: Document, language: Language) -> list[Located]:
    """Each sentence's text, start and end. A lead-in and the items that need it count as one."""
    if document.sentences is not None:
        return list(locate(document.sentences, document.text))
    if language.split:
        return list(locate(language.split(document.text), document.text))
    code = language.code or likely_language(document.text)
    return whole_sentences(document.blocks, lambda text: split_block(text, code))

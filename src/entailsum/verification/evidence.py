"""The source as the checker sees it: each sentence with its heading, lead-in and speaker."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, pairwise
from statistics import mode

from entailsum.beyond.search import Entry, Search, pool_entries
from entailsum.pool import Pool
from entailsum.prose.punctuation import COLONS
from entailsum.prose.wordlists import any_word
from entailsum.verification.amounts import Amount, source_amounts, stated_unit
from entailsum.verification.dates import with_dates_in_words
from entailsum.verification.labels import ITEM_KINDS, run_in_label
from entailsum.verification.language import language_of
from entailsum.verification.report import Evidence
from entailsum.verification.writers import writers
from entailsum.words import tokenize


class Source:
    """The documents, ready to be searched. Entry i of the search is shown as ``evidence[i]``."""

    def __init__(self, pool: Pool, named_language: str | None = None) -> None:
        self.language = pool.language
        self.codes = [named_language or language_of(document.text) for document in pool.documents]
        self.code = mode(self.codes)  # the language of most of the documents
        self.documents = pool.documents
        self.entries = list(pool_entries(pool))
        self.words = sum(len(tokenize(entry.text)) for entry in self.entries)
        self.titles = ["" if d.title_is_name else d.title for d in pool.documents]
        self.lead_ins = _lead_ins(pool, self.entries)
        self.evidence = list(self._as_evidence())
        self.search = Search(pool, [evidence.speaker for evidence in self.evidence])

    def _as_evidence(self) -> Iterator[Evidence]:
        writer_of = {key: w for document in self.documents for key, w in writers(document).items()}
        first_person = re.compile(any_word("first_person", language=self.code), re.IGNORECASE)
        last_speaker: dict[tuple[int, str], str] = {}  # in each section of each document
        for entry, lead_ins in zip(self.entries, self.lead_ins, strict=True):
            block = entry.block
            writer = writer_of[id(block)]
            section = (entry.document, block.section)
            speaker = block.speaker
            if speaker:
                last_speaker[section] = speaker
            elif writer.quoted or first_person.search(entry.text):
                speaker = writer.name or last_speaker.get(section, "")
            labels = [self.entries[j].text for j in lead_ins]
            label = run_in_label(block.text)
            if label and not speaker and not block.cells and not entry.text.startswith(label):
                labels.append(label.strip())  # "Myth:" holds for the rest of its paragraph
            lead_in = ": ".join(text.rstrip("".join(COLONS)) for text in labels)
            file = self.documents[entry.document].name
            yield Evidence(entry.text, file, entry.page, speaker, lead_in, writer.quoted)

    @cached_property
    def amounts(self) -> list[list[Amount]]:
        """The numbers in each entry."""
        amounts = []
        unit_of_document: dict[int, int] = {}
        for entry in self.entries:
            unit = stated_unit(entry.text, self.code) or unit_of_document.get(entry.document, 1)
            unit_of_document[entry.document] = unit
            own = source_amounts(entry.text, self.code, unit)
            with_dates = with_dates_in_words(entry.text, self.code)
            if with_dates != entry.text:
                own += source_amounts(with_dates, self.code)
            amounts.append(own)
        return amounts

    @cached_property
    def distinct_amounts(self) -> list[Amount]:
        """The numbers in all the entries and titles, each once."""
        in_titles = [source_amounts(title, self.code) for title in self.titles]
        every = chain(*self.amounts, *in_titles)
        return list({(amount.text, amount.values): amount for amount in every}.values())

    @cached_property
    def stems(self) -> set[str]:
        """The stems of all the words in the source, and of the stop words."""
        texts = [*map(str, self.evidence), *self.titles]
        words = set(tokenize(with_dates_in_words("\n".join(texts), self.code)))
        return set(self.language.stems([*words, *self.language.stops()]))

    def neighbour(self, i: int, step: int) -> list[int]:
        """Return the entry ``step`` places from entry i, unless that is outside its document."""
        j = i + step
        is_there = 0 <= j < len(self.entries)
        return [j] if is_there and self.entries[j].document == self.entries[i].document else []

    def terms(self, text: str) -> set[str | tuple[str, str]]:
        """Return the stems of a text's content words, and each pair of neighbouring stems."""
        words = tokenize(text)
        stems = self.language.stems(words)
        stops = self.language.stops()
        content = [stem for word, stem in zip(words, stems, strict=True) if word not in stops]
        return {*content, *pairwise(stems)}

    def overlap(self, claim: str, text: str) -> float:
        """Return the share of the claim's terms that the text has."""
        wanted = self.terms(claim)
        return len(wanted & self.terms(text)) / max(len(wanted), 1)


def _lead_ins(pool: Pool, entries: list[Entry]) -> list[list[int]]:
    """For each item of a list or row of a table, return the entries that introduce it.

    The pool has only those that a summary must print. A checker also wants any heading, caption or
    sentence with a colon that stands just above the list or the table.
    """
    entry_of_sentence = {entry.sentence: i for i, entry in enumerate(entries)}
    lead_ins: list[list[int]] = []
    open_at_depth: dict[int, int] = {}  # depth 0 is above the list
    for i, entry in enumerate(entries):
        block = entry.block
        is_item = block.kind in ITEM_KINDS
        depth = max(block.level, 1) if is_item else 0
        if i and entries[i - 1].document != entry.document:
            open_at_depth = {}
        open_at_depth = {outer: j for outer, j in open_at_depth.items() if outer < depth}
        in_pool = [] if entry.sentence is None else pool.lead_ins_of(entry.sentence)
        lead_ins.append(sorted({*open_at_depth.values(), *(entry_of_sentence[j] for j in in_pool)}))
        is_over_table = any(below.block.cells for below in entries[i + 1 : i + 2])
        is_caption = block.kind == "caption" or "caption" in block.doubts
        if block.kind == "heading" or entry.text.endswith(COLONS) or (is_caption and is_over_table):
            open_at_depth[depth] = i
    return lead_ins

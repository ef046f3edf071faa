"""A document's blocks to its sentences, each with its place and its lead-in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from entailsum.prose.blocks import Block, Span
from entailsum.prose.citations import citation_keys, without_footnote_numbers, without_marks
from entailsum.prose.doubts import NOT_PROSE
from entailsum.prose.headings import RUN_IN_HEADING
from entailsum.prose.joining import mend_broken_words
from entailsum.prose.lists import find_links
from entailsum.prose.markers import marker_of, numbering_goes_on
from entailsum.prose.punctuation import RAISED_DIGITS, join_unspaced_lines
from entailsum.prose.tables import LONGEST_ROW, row_parts
from entailsum.support.checks import check_length
from entailsum.words import count_words, is_unspaced

Splitter = Callable[[str], list[Span]]
INTERRUPTIONS = NOT_PROSE | {"footnote", "sidebar"}  # these may stand in the middle of a list


@dataclass
class Sentences:
    """One document's sentences, and where each starts and ends in its text.

    ``indexes`` are their numbers in the document. ``lead_ins`` maps the number of each list item to
    that of its lead-in, and ``speakers`` that of each spoken sentence to its speaker.
    """

    indexes: Sequence[int] = ()
    texts: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    lead_ins: dict[int, int] = field(default_factory=dict)
    speakers: dict[int, str] = field(default_factory=dict)

    def lengths(self) -> list[int]:
        """Return how many words each sentence takes to print."""
        lengths = [
            count_words(text) if is_unspaced(text) else text.count(" ") + 1 for text in self.texts
        ]
        for i, speaker in self.speakers.items():
            lengths[i] = count_words(f"{speaker}: {self.texts[i]}")
        return lengths


def split_blocks(blocks: Sequence[Block], split: Splitter) -> Sentences:
    """Split the blocks that may enter a summary, and take the citation marks out of them."""
    found = Sentences()
    prose: list[Block] = []  # the blocks that lists are made of, so no caption or page footer
    numbers: list[range] = []  # of the sentences in each of those
    for block in blocks:
        if block.start is None:
            continue
        first = len(found.texts)
        for start, end in spans_in(block, split):
            found.texts.append(block.text[start:end])
            found.starts.append(block.start + start)
            found.ends.append(block.start + end)
        own = range(first, len(found.texts))
        check_length(own.stop)
        if block.speaker:
            found.speakers |= dict.fromkeys(own, block.speaker)
        if own and block.doubts.isdisjoint(INTERRUPTIONS):
            prose.append(block)
            numbers.append(own)
    found.indexes = range(len(found.texts))
    mend_broken_words(found.texts)
    found.texts = tidy_spaces(found.texts)
    remove_marks(found.texts, blocks)
    for item, link in find_links(prose, [found.texts[own[-1]] for own in numbers]).items():
        needy = numbers[item] if link.governs else numbers[item][:1]
        found.lead_ins |= dict.fromkeys(needy, numbers[link.block][-1])
    return found


def spans_in(block: Block, split: Splitter) -> list[Span]:
    """Return the sentences of one block. A heading or a short row of a table is not divided."""
    text = block.text
    if block.kind == "table" and count_words(text) > LONGEST_ROW:
        cells = row_parts(block)
        return [(at + start, at + end) for at, stop in cells for start, end in split(text[at:stop])]
    if block.kind == "heading" or (block.kind == "table" and block.cells):
        return [(0, len(text))]
    at = opening_length(block)
    return [(at + start, at + end) for start, end in split(text[at:])] if at else split(text)


def opening_length(block: Block) -> int:
    """Return the length of a label that opens a block: "Abstract.", or an item's own "iii."."""
    if block.kind == "list item":
        marker = marker_of(block.text)
        is_lettered = any(map(str.isalpha, marker))
        return len(marker) if is_lettered and not numbering_goes_on(marker, block.text) else 0
    run_in = RUN_IN_HEADING.match(block.text)
    return run_in.end() if run_in else 0


def tidy_spaces(texts: list[str]) -> list[str]:
    """Return each sentence on one line, with single spaces."""
    tidy = []
    for text in texts:
        if not text.isprintable() or "  " in text:  # of all spaces, only " " is printable
            if is_unspaced(text):
                text = join_unspaced_lines(text)
            text = " ".join(text.split())
        tidy.append(text)
    return tidy


def remove_marks(texts: list[str], blocks: Sequence[Block]) -> None:
    """Take the citation marks and footnote numbers out of the sentences, in place."""
    bracketed = [i for i, text in enumerate(texts) if "[" in text]
    if bracketed:
        keys = citation_keys(blocks, [texts[i] for i in bracketed])
        for i in bracketed:
            texts[i] = without_marks(texts[i], keys).strip() or texts[i]
    for i, text in enumerate(texts):
        if text[-1].isdecimal() or (not text.isascii() and has_raised_digit(text)):
            texts[i] = without_footnote_numbers(text)


def has_raised_digit(text: str) -> bool:
    return any(map(text.__contains__, RAISED_DIGITS))


def locate(sentences: Iterable[str], text: str) -> Sentences:
    """Find in ``text`` the sentences that someone else split, however they are spaced."""
    sentences = list(sentences)
    found = Sentences([index for index, sentence in enumerate(sentences) if sentence.strip()])
    end = 0
    for sentence in filter(str.strip, sentences):
        for number, word in enumerate(sentence.split()):
            place = text.find(word, end)
            if place < 0:
                raise ValueError(f"split must return parts of the text, in order, not {sentence!r}")
            if number == 0:
                found.starts.append(place)
            end = place + len(word)
        found.texts.append(text[found.starts[-1] : end])
        found.ends.append(end)
    found.texts = tidy_spaces(found.texts)
    return found

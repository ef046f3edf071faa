"""The claims in a summary. Each of its parts is a claim, a label on claims, or a remark.

A label is a heading or a lead-in. It is read together with each claim under it, so that "Safe for
children:" or a person's name is checked too. A label with no claim under it becomes a claim.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import COLONS, END_MARKS, has_end_mark
from entailsum.prose.shapes import has_verb
from entailsum.sentences import split_block
from entailsum.verification.remarks import is_plain_label, statement_in
from entailsum.verification.report import Line, labelled
from entailsum.verification.summaries import typed_blocks
from entailsum.words import count_words, tokenize

LABEL_WORDS = 4  # a heading with more words than this may well be a sentence
RUN_IN_LABEL = re.compile(rf"(?:[^\s:.]+ ){{0,{LABEL_WORDS - 1}}}[^\s:]+: (?=\S)")  # "Costs: "
LINE_END = re.compile(rf"(?<=[{END_MARKS}])\s*\n")
ITEM_KINDS = ("list item", "table")
# A label reaches as far as the next one of its rank or a lower one. A heading's rank is its level.
TITLE = 0  # it is read with the first claim only
BARE_LINE = 10
LEAD_IN = 20  # plus its depth, if it is itself an item of a list
RUN_IN = 1000


@dataclass(frozen=True)
class Statement:
    """A claim before it is checked, with the labels that it stands under."""

    text: str
    label: str = ""

    def __str__(self) -> str:
        return labelled(self.label, self.text)


@dataclass
class Label:
    """A heading or a lead-in that is open. ``line.parts[part]`` is where it stands."""

    text: str
    rank: int
    line: Line
    part: int
    is_used: bool = False


@dataclass
class Outline:
    """A summary, sorted into its claims and the parts that state nothing."""

    language: str
    statements: list[Statement] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    _labels: list[Label] = field(default_factory=list)

    def add_blocks(self, blocks: Sequence[Block]) -> None:
        """Add the blocks of one document."""
        blocks = [block for block in blocks if tokenize(block.text)]
        for i, block in enumerate(blocks):
            previous = blocks[i - 1] if i else None
            following = blocks[i + 1] if i + 1 < len(blocks) else None
            if block.kind == "list item":
                self._close_labels(LEAD_IN + max(block.level, 1))
            elif block.kind != "table" and not (previous and previous.text.endswith(COLONS)):
                self._close_labels(LEAD_IN)
            self._add_block(block, following)
        self._close_labels(TITLE)

    def _add_block(self, block: Block, following: Block | None) -> None:
        line = Line(block.kind, block.level, [])
        self.lines.append(line)
        if block.cells:
            self._add_claim(_on_one_line(block.text), line)
            return
        last_start, last_end = split_block(block.text, self.language)[-1]
        last = _on_one_line(block.text[last_start:last_end])
        rank = _label_rank(block, last, following)
        body = block.text if rank is None else block.text[:last_start]
        for typed_line in LINE_END.split(body):
            self._add_sentences(_on_one_line(typed_line), block.speaker, line)
        if rank is not None:
            may_be_title = rank < LEAD_IN and not _is_over_items(block, following)
            self._open_label(last, rank, line, may_be_title)

    def _add_sentences(self, text: str, speaker: str, line: Line) -> None:
        """Add the sentences of one line. A label at its start belongs to all of them."""
        label = run_in_label(text)
        if label:
            self._open_label(label.strip(), RUN_IN, line)
            text = text.removeprefix(label)
        elif speaker and text:
            self._open_label(f"{speaker}:", RUN_IN, line)
        for start, end in split_block(text, self.language):
            self._add_claim(text[start:end], line)
        self._close_labels(RUN_IN)

    def _add_claim(self, sentence: str, line: Line) -> None:
        stated = statement_in(sentence)
        is_label = not has_end_mark(sentence) and is_plain_label(stated)
        if is_label or not tokenize(stated):
            self.unchecked.append(sentence)
            line.parts.append((sentence, None))
            return
        line.parts.append((sentence, len(self.statements)))
        self.statements.append(Statement(stated, ": ".join(label.text for label in self._labels)))
        for label in self._labels:
            label.is_used = True
        self._labels = [label for label in self._labels if label.rank != TITLE]

    def _open_label(self, text: str, rank: int, line: Line, may_be_title: bool = False) -> None:
        is_first = not self.statements and not self._labels
        self._close_labels(rank)
        line.parts.append((text, None))
        stated = statement_in(text).rstrip("".join(COLONS)).strip()
        if is_plain_label(stated):
            self.unchecked.append(text)
            return
        place = len(line.parts) - 1
        self._labels.append(
            Label(stated, TITLE if is_first and may_be_title else rank, line, place)
        )

    def _close_labels(self, rank: int) -> None:
        """Close the labels of this rank or more. One that had no claim under it becomes a claim."""
        closing = [label for label in self._labels if label.rank >= rank]
        self._labels = self._labels[: len(self._labels) - len(closing)]
        for label in closing:
            if not label.is_used:
                typed, _ = label.line.parts[label.part]
                label.line.parts[label.part] = (typed, len(self.statements))
                self.statements.append(Statement(label.text))


def run_in_label(text: str) -> str:
    """Return the short label that opens a text, with its colon and space; or "" if it has none."""
    label = RUN_IN_LABEL.match(text)
    return label[0] if label else ""


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _is_over_items(block: Block, following: Block | None) -> bool:
    """Return True if a list or a table starts under the block."""
    if following is None or following.kind not in ITEM_KINDS or block.kind == "table":
        return False
    if block.kind == "list item":
        return following.kind == "list item" and following.level > block.level
    return True


def _label_rank(block: Block, last: str, following: Block | None) -> int | None:
    """Return the rank of the block's ``last`` sentence as a label, or None if it is a claim."""
    is_over_items = _is_over_items(block, following)
    if block.kind == "list item":
        return LEAD_IN + block.level if is_over_items and not has_end_mark(last) else None
    if last.endswith(COLONS) and block.kind != "heading":
        return LEAD_IN
    is_whole_block = last == _on_one_line(block.text)
    if not is_whole_block or (has_end_mark(last) and not last.endswith("?")):
        return None
    if _is_sentence_like(last) and not is_over_items:
        return None
    return max(block.level, 1) if block.kind == "heading" else BARE_LINE


def _is_sentence_like(heading: str) -> bool:
    """Return True if a line with no full stop is better checked alone than as a label."""
    words = heading.split()
    in_title_case = 2 * sum(word[0].isupper() for word in words) > len(words)
    if in_title_case or heading.endswith("?") or is_plain_label(heading):
        return False
    return count_words(heading) > LABEL_WORDS or has_verb(heading) or any(map(str.isdigit, heading))


def split_claims(summary: str, language: str = "en") -> list[str]:
    """Return the claims in a summary, each after its labels.

    >>> split_claims("Key points:\\n- It sank.\\n\\n**Ann**\\n- Call the owner.")
    ['It sank.', 'Ann: Call the owner.']
    """
    outline = Outline(language)
    outline.add_blocks(typed_blocks(summary))
    return [str(statement) for statement in outline.statements]

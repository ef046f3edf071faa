"""The claims in a summary. Each of its parts is a claim, a label on claims, or a remark.

A label is a heading or a lead-in. It is read together with each claim under it, so that "Safe for
children:" or a person's name is checked too. A label with no claim under it becomes a claim.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from entailsum.prose.blocks import Block
from entailsum.prose.punctuation import COLONS, END_MARKS, has_end_mark
from entailsum.prose.shapes import has_verb
from entailsum.sentences import split_block
from entailsum.verification.labels import LEAD_IN, RUN_IN, TITLE, label_ranks, run_in_label
from entailsum.verification.remarks import is_plain_label, statement_in
from entailsum.verification.report import Line, labelled
from entailsum.verification.summaries import typed_blocks
from entailsum.words import tokenize

LINE_END = re.compile(rf"(?<=[{END_MARKS}])\s*\n")  # a line break that is not inside a sentence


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
        blocks = [replace(b, text=b.text.strip()) for b in blocks if tokenize(b.text)]
        self.unchecked += [_on_one_line(block.text) for block in blocks if _is_header(block)]
        blocks = [block for block in blocks if not _is_header(block)]
        last_sentences = [self._sentences(block.text)[-1] for block in blocks]
        ranks = label_ranks(blocks, last_sentences)
        is_after_colon = False
        for block, last, rank in zip(blocks, last_sentences, ranks, strict=True):
            if block.kind == "list item":
                self._close_labels(LEAD_IN + max(block.level, 1))
            elif block.kind != "table" and not is_after_colon:
                self._close_labels(LEAD_IN)
            line = Line(block.kind, block.level, [])
            self.lines.append(line)
            if block.cells:
                self._add_claim(_on_one_line(block.text), line)
            else:
                body = block.text if rank is None else block.text.removesuffix(last)
                for typed_line in LINE_END.split(body):
                    self._add_sentences(_on_one_line(typed_line), block.speaker, line)
            if rank is not None:
                self._open_label(_on_one_line(last), rank, line)
            is_after_colon = last.endswith(COLONS)
        self._close_labels(TITLE)

    def _sentences(self, text: str) -> list[str]:
        return [text[start:end] for start, end in split_block(text, self.language)]

    def _add_sentences(self, text: str, speaker: str, line: Line) -> None:
        """Add the sentences of one line. A label at its start belongs to all of them."""
        label = run_in_label(text)
        if label:
            self._open_label(label.strip(), RUN_IN, line)
            text = text.removeprefix(label)
        elif speaker and text:
            self._open_label(f"{speaker}:", RUN_IN, line)
        for sentence in self._sentences(text):
            self._add_claim(sentence, line)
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

    def _open_label(self, text: str, rank: int, line: Line) -> None:
        if rank != TITLE:
            self._close_labels(rank)
        stated = statement_in(text).rstrip("".join(COLONS)).strip()
        if is_plain_label(stated):
            self.unchecked.append(text)
        else:
            self._labels.append(Label(stated, rank, line, part=len(line.parts)))
        line.parts.append((text, None))

    def _close_labels(self, rank: int) -> None:
        """Close the labels of this rank or more. One that had no claim under it becomes a claim."""
        closing = [label for label in self._labels if label.rank >= rank]
        self._labels = self._labels[: len(self._labels) - len(closing)]
        for label in closing:
            if not label.is_used:
                typed, _ = label.line.parts[label.part]
                label.line.parts[label.part] = (typed, len(self.statements))
                self.statements.append(Statement(label.text))


def _is_header(block: Block) -> bool:
    """Return True for a line that the file's format sets apart, such as "To:" or a page number."""
    return block.kind == "boilerplate" and not has_end_mark(block.text) and not has_verb(block.text)


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def split_claims(summary: str, language: str = "en") -> list[str]:
    """Return the claims in a summary, each after its labels.

    >>> split_claims("Key points:\\n- It sank.\\n\\n**Ann**\\n- Call the owner.")
    ['It sank.', 'Ann: Call the owner.']
    """
    outline = Outline(language)
    outline.add_blocks(typed_blocks(summary))
    return [str(statement) for statement in outline.statements]

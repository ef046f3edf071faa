"""What every reader returns, and the two repairs that several of them need."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from entailsum.sentences import sentence_spans

SPACED_QUOTATION = re.compile(r'" ([^"]*?) "')  # " new "
SPACE_BEFORE_CLOSER = re.compile(
    r"""\ (?= [,.;:!?%)\]}”»]+ (?!\w)                # "left ." but not "about .5"
            | (?: n't | ['’](?:s|re|ve|ll|d|m) ) \b  # "is n't" and "Ann 's"
    )""",
    re.VERBOSE,
)
SPACE_AFTER_OPENER = re.compile(r"(?<=[(\[{“«¿¡$]) ")  # "( Lee" and "$ 3"


@dataclass(frozen=True)
class Item:
    """One summarization task: the documents, and the summaries that people wrote of them."""

    id: str
    documents: list[str]
    references: list[str]
    query: str | None = None
    notes: Sequence[str] = ()  # what the readers of its files had to leave out

    def __post_init__(self) -> None:
        for name, texts in (("documents", self.documents), ("references", self.references)):
            if not isinstance(texts, list | tuple) or not all(isinstance(t, str) for t in texts):
                raise ValueError(f"the {name} of item {self.id!r} must be a list of str")


@dataclass(frozen=True)
class Corpus(Sequence[Item]):
    """A named sequence of items. A slice of it is a corpus too."""

    name: str
    items: list[Item] = field(repr=False)
    language: str | None = None
    path: Path | None = None  # where a corpus of your own was read

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, index: Any) -> Any:
        found = self.items[index]
        return replace(self, items=found) if isinstance(index, slice) else found


def sentence_lines(text: str, language: str | None = None) -> str:
    """Return ``text`` with a sentence on each line, which is how ROUGE-L finds its sentences."""
    spans = sentence_spans(text, language)
    return "\n".join(" ".join(text[start:end].split()) for start, end in spans)


def untokenize(text: str) -> str:
    """Close the gaps that a tokenizer left round punctuation.

    >>> untokenize('It is n\\'t " new " ( Lee et al . , 2007 ) .')
    'It isn\\'t "new" (Lee et al., 2007).'
    """
    text = " ".join(text.replace("``", '"').replace("''", '"').split())
    text = SPACED_QUOTATION.sub(r'"\1"', text)
    text = SPACE_BEFORE_CLOSER.sub("", text)
    return SPACE_AFTER_OPENER.sub("", text)


def keep_apart(sentences: Iterable[str]) -> str:
    """Join tokenized sentences into one text, with blank lines that keep them apart."""
    return "\n\n".join(filter(None, map(untokenize, sentences)))

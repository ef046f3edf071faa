"""The source's sentences, and the few of them that best cover a claim's words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import fsum, log

from entailsum.pool import Pool
from entailsum.prose.speakers import SPEAKER_NAME
from entailsum.sentences import split_block
from entailsum.verification.claims import vocabulary
from entailsum.words import tokenize

MOST_EVIDENCE = 3  # sentences for each claim
PAIR_WEIGHT = 0.5  # of a pair of neighbouring words, against a word's 1
SENDER = r'From: "?([^<"]+?)"? ?(?:<|$)'
SPEAKER = f"({SPEAKER_NAME}): "
AUTHOR = re.compile(rf"{SENDER}|(?!(?:To|Cc|Date|Sent|Subject|Note):){SPEAKER}")
LABEL = re.compile(rf"^(?:From:|To:|Cc:|Dear|Hello|Hi) .{{,60}}(?<![.?])$|^{SPEAKER}")
FIRST_PERSON = re.compile(r"\b(?:I|me|[Mm]y|[Ww]e|[Oo]ur)\b")
OPENING_PRONOUN = re.compile(r"(?i)\W*(?:\w+\W+){,2}(?:s?he|they|it|his|her|their|this|that)\b")


@dataclass(frozen=True)
class Evidence:
    """A sentence of the source, with its file, its page, and who said it if its text does not."""

    text: str
    file: str = ""
    page: int | None = None
    speaker: str = ""

    def __str__(self) -> str:
        return f"{self.speaker}: {self.text}" if self.speaker else self.text


def source_sentences(pool: Pool) -> Iterator[Evidence]:
    """The pool's sentences, and between them what no summary takes, such as headings and tables."""
    prose = defaultdict(list)
    for i, block in enumerate(pool.blocks):
        prose[id(block)].append((pool.texts[i], pool.page(i)))
    for document in pool.documents:
        speaker, turn = "", None  # who spoke last, and the block that names them
        for block in document.blocks:
            speaker = "" if block.kind == "heading" else speaker
            spans = split_block(block.text, "en") if block.start is None else []
            others = [(" ".join(block.text[a:b].split()), block.page) for a, b in spans]
            for text, page in prose[id(block)] or others:
                if label := AUTHOR.match(text):
                    speaker, turn = label[1] or label[2], block
                needs_name = not label and (block is turn or FIRST_PERSON.search(text))
                yield Evidence(text, document.name, page, speaker if needs_name else "")


def wording(text: str) -> tuple[str, ...]:
    """A sentence's words and signs, without its case, quotation marks and final full stop."""
    return tuple(re.findall(r"\w+|[^\s\"'“”‘’]", text.casefold().rstrip('."”')))


class Source:
    """The documents' sentences, ready to be searched."""

    def __init__(self, pool: Pool) -> None:
        self.language, self.sentences = pool.language, list(source_sentences(pool))
        self.held = [self.terms(str(sentence)) for sentence in self.sentences]
        said = [self.terms(LABEL.sub("", sentence.text)) for sentence in self.sentences]
        self.words = [{term for term in terms if " " not in term} for terms in said]
        self.known = vocabulary("\n".join(map(str, self.sentences)), self.language)
        self.by_wording = {wording(s.text): s for s in reversed(self.sentences)}

    def terms(self, text: str) -> set[str]:
        """The stems of a text's content words, and each pair of neighbouring stems."""
        words = tokenize(text)
        stems, stops = self.language.stems(words), self.language.stops()
        content = {stem for word, stem in zip(words, stems, strict=True) if word not in stops}
        return content | set(map(" ".join, pairwise(stems)))

    def overlap(self, claim: str, text: str) -> float:
        """The share of the claim's terms that the text has."""
        return len(self.terms(claim) & self.terms(text)) / max(len(self.terms(claim)), 1)

    def evidence(self, claim: str) -> list[Evidence]:
        """Greedily, the few sentences that together cover the most idf of the claim's terms."""
        shared = dict(enumerate(map(self.terms(claim).intersection, self.held)))
        counts = Counter(term for own in shared.values() for term in own)
        idf = {term: log(1 + len(shared) / count) for term, count in counts.items()}
        weight = {term: idf[term] * (PAIR_WEIGHT if " " in term else 1) for term in idf}
        chosen = []
        for _ in range(MOST_EVIDENCE):
            # A speaker's name is no reason to add a sentence: it would lend them another's words.
            adding_a_word = [i for i in shared if shared[i] & self.words[i]]
            if adding_a_word:
                best = max(adding_a_word, key=lambda i: fsum(map(weight.__getitem__, shared[i])))
                chosen.append(best)
                shared = {i: shared[i] - shared[best] for i in adding_a_word}
        # Spare places go to the answer to a question, and to what a pronoun refers to.
        spare = [i + 1 for i in chosen if self.sentences[i].text.endswith("?")]
        spare += [i - 1 for i in chosen if OPENING_PRONOUN.match(self.sentences[i].text)]
        places = [i for i in dict.fromkeys(chosen + spare) if 0 <= i < len(self.sentences)]
        return [self.sentences[i] for i in sorted(places[:MOST_EVIDENCE])]

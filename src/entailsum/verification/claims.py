"""The claims in a summary, and the names and numbers in a claim."""

import json
import re
from itertools import pairwise

from entailsum.languages import Language
from entailsum.prose.plain import read_text
from entailsum.samples import data_path
from entailsum.sentences import split_block
from entailsum.words import tokenize

HEADING = re.compile(r"(?m)^ *(?:\*\*[^*\n.\d]+\*\*|[A-Z]\w*(?: [A-Z]\w*){,3}):?\s*?$")
MARKUP = re.compile(r" ?\[\d+\]|\*\*|```\w*|`|(?<!\S)[*_]+(?=\w)|(?<=[\w.])[*_]+(?!\w)")
REMARKS = (  # each matches at the start of a sentence, and is no part of a claim
    r"(?:sure|certainly|of course)[!.]$|(?:let me know|i hope this|would you like)\b.*",
    r"[^:]*\b(?:here|below)(?: is| are|['’]s) [^:]*\b(?:summary|points|takeaways)\b[^:]*(?::|$)",
    r"(?:\w+ )?(?:summary|tl;dr):|(?:[^\s\d]+ ){,3}\S+:$",  # a label
    r"the (?:passage|text|article) .*:$",  # "The passage describes two films:"
    r"(?:\w+, )?the (?:passage|text|article) (?:also )?(?:states|says|mentions|notes) that",
)
REMARK = re.compile(f"^(?:{'|'.join(REMARKS)}) ?", re.IGNORECASE)
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
SPACE_IN_NUMBER = re.compile(r"(?<=\d[.,])\s(?=\d)")
SPELT = json.loads(data_path("number_words.json").read_text(encoding="utf-8"))
CAPITALIZED = r"\b[A-ZÀ-ÖØ-Þ][^\W\d]+\b"
NAME = re.compile(  # a first word is a name only if it owns or does something
    rf"(?:^(?=\w+(?<!s)(?:['’]s| said| will| \w+ed)\b)|(?<=[^.:] )|^(?=\w+ [A-Z]))"
    rf"{CAPITALIZED}(?: {CAPITALIZED})*+(?!:)"
)


def split_claims(summary: str, language: str = "en") -> list[str]:
    """The sentences of a summary, without its headings, list markers and remarks to the reader."""
    blocks = read_text(MARKUP.sub("", HEADING.sub("", summary))).blocks
    texts = [" ".join(block.text.split()) for block in blocks if block.kind != "heading"]
    sentences = [text[a:b] for text in texts for a, b in split_block(text, language)]
    return list(filter(None, (REMARK.sub("", sentence) for sentence in sentences)))


def vocabulary(text: str, language: Language) -> set[str]:
    """The stems of a text's words and of all stop words, and its numbers in plain digits."""
    words = tokenize(text)
    spelt = [SPELT[w] for w in SPELT.keys() & {*words, *map(" ".join, pairwise(words))}]
    written = NUMBER.findall(text) + NUMBER.findall(SPACE_IN_NUMBER.sub("", text))  # "1, 500"
    numbers = [number.replace(",", "") for number in written]
    return {*language.stems([*words, *language.stops()]), *spelt, *numbers}


def missing(claim: str, known: set[str], language: Language) -> list[str]:
    """The claim's names and numbers that are not in ``known``, the source's vocabulary."""
    names = [n for n in NAME.findall(claim) if not known.issuperset(language.stems(tokenize(n)))]
    numbers = [n for n in NUMBER.findall(claim) if n.replace(",", "") not in known]
    return list(dict.fromkeys(names + numbers))

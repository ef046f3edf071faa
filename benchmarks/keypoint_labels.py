"""Turn the key sentences in ENTAILSUM_KEYPOINTS into the hashes of data/prominence/labels.jsonl.

python benchmarks/keypoint_labels.py
"""

import hashlib
import json
import os
from dataclasses import asdict
from itertools import compress
from pathlib import Path
from urllib.parse import quote

from entailsum.learning.labels import LABELS, Labelled, anchor
from entailsum.pool import pool_sentences
from entailsum.support.files import write_whole
from entailsum.words import tokenize

FEWEST_WORDS = 6  # a shorter line matches a labelled sentence by chance
SAME = 0.6  # two sentences are the same if this share of the shorter's word triples is in the other


def triples(sentence: str) -> set[tuple[str, ...]]:
    words = tokenize(sentence)
    return set(zip(words, words[1:], words[2:], strict=False)) or {tuple(words)}


def matching(sentences: list[str], labelled: list[str]) -> list[bool]:
    """Mark the sentences that are the same as a labelled one, however a reader has split them."""
    wanted = [triples(sentence) for sentence in labelled]
    return [
        any(len(own & other) > SAME * min(len(own), len(other)) for other in wanted)
        for own in map(triples, sentences)
    ]


def folder() -> Path:
    return Path(os.environ["ENTAILSUM_KEYPOINTS"])


def entries() -> list[dict]:
    return json.loads((folder() / "documents.json").read_text(encoding="utf-8"))


def address(entry: dict) -> str:
    """Give a file's address on GitHub, or else the Debian package that installs it."""
    if entry["commit"]:
        place = f"{entry['repo']}/{entry['commit']}/{quote(entry['path'])}"
        return f"https://raw.githubusercontent.com/{place}"
    return f"{entry['repo']}: /{entry['path']}"


def label(entry: dict) -> Labelled:
    path = folder() / entry["file"]
    sentences = pool_sentences(path).texts

    def anchors(key: str) -> list[str]:
        found = compress(sentences, matching(sentences, entry[key]))
        return sorted({anchor(text) for text in found if len(tokenize(text)) >= FEWEST_WORDS})

    checksum = hashlib.sha256(path.read_bytes()).hexdigest()
    place = (entry["file"], entry["repo"], entry["genre"], address(entry), checksum)
    return Labelled(*place, anchors("point"), anchors("good"))


if __name__ == "__main__":
    write_whole(LABELS, "".join(json.dumps(asdict(label(entry))) + "\n" for entry in entries()))

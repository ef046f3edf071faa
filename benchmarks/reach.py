"""How many of the real documents' plain sentences are out of every summary's reach.

    python benchmarks/reach.py                 # every format; under a minute
    python benchmarks/reach.py pdf docx        # only these formats
    python benchmarks/reach.py --show NAME     # the lost sentences of the files with NAME in them

The documents are those of the settings ENTAILSUM_KEYPOINTS and ENTAILSUM_DOCUMENTS. Their text
comes from extractors that share no code with our readers: pypdf, Word's raw XML with its footnotes,
and the raw text of the other formats. Web pages and books are left out, because their raw text
holds menus and comments that a reader should drop. One file in four is set aside and never shown.
"""

import argparse
import email
import email.policy
import hashlib
import logging
import os
import re
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

import pypdf

from entailsum.documents import as_documents
from entailsum.pool import pool_sentences

FORMATS = ("pdf", "docx", "md", "txt", "rst", "eml", "vtt", "srt", "sbv")
CACHE = Path(tempfile.gettempdir(), "entailsum-extracted")
WORD_XML = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
WORD_PARTS = ("word/document.xml", "word/footnotes.xml", "word/endnotes.xml")
SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n\s*\n")
PLAIN_SENTENCE = re.compile(r"[^\W\d_][\w\s,;'’“”\"%$()–—-]+\.")
FEWEST_WORDS = 8
MOST_WORDS = 60
LEAST_LOWER_CASE = 0.6  # of a plain sentence's words
LEAST_FOUND = 0.6  # of the word triples of a sentence that is reached
LARGE_LOSS = 0.2  # of a file's plain sentences
FEWEST_SENTENCES = 5  # in a file that is measured


@dataclass(frozen=True)
class Reach:
    """A file's plain sentences: how many, those that are lost, and how many more are doubted."""

    path: Path
    total: int
    lost: list[str]
    doubted: int

    @property
    def is_large_loss(self) -> bool:
        return len(self.lost) > LARGE_LOSS * self.total

    @property
    def is_set_aside(self) -> bool:
        return hashlib.sha256(self.path.name.encode()).digest()[0] % 4 == 0


def real_files(formats: tuple[str, ...] = FORMATS) -> list[Path]:
    folders = [Path(os.environ[f"ENTAILSUM_{name}"]) for name in ("KEYPOINTS", "DOCUMENTS")]
    paths = [path for folder in folders for path in sorted(folder.rglob("*"))]
    return [path for path in paths if path.suffix[1:] in formats and path.name != "README.md"]


def pdf_text(path: Path) -> str:
    """pypdf's text, which is slow to make and so is kept between runs."""
    kept = CACHE / f"{hashlib.sha256(path.read_bytes()).hexdigest()}-{pypdf.__version__}.txt"
    if not kept.exists():
        logging.getLogger("pypdf").setLevel(logging.ERROR)
        pages = [page.extract_text() for page in pypdf.PdfReader(path).pages]
        CACHE.mkdir(exist_ok=True)
        kept.write_text("\n\n".join(pages), encoding="utf-8", errors="replace")
    return re.sub(r"(?<=[a-z]) ?-\n(?=[a-z])", "", kept.read_text(encoding="utf-8"))


def word_text(path: Path) -> str:
    with zipfile.ZipFile(path) as archive:
        parts = [archive.read(name) for name in WORD_PARTS if name in archive.namelist()]
    paragraphs = [p for part in parts for p in ElementTree.fromstring(part).iter(f"{WORD_XML}p")]
    return "\n\n".join("".join(t.text or "" for t in p.iter(f"{WORD_XML}t")) for p in paragraphs)


def independent_text(path: Path) -> str:
    if path.suffix == ".pdf":
        return pdf_text(path)
    if path.suffix == ".docx":
        return word_text(path)
    if path.suffix == ".eml":
        message = email.message_from_bytes(path.read_bytes(), policy=email.policy.default)
        return message.get_body(("plain", "html")).get_content()
    return path.read_bytes().decode(errors="replace").replace("\r", "")


def plain_sentences(text: str) -> list[str]:
    """The ordinary sentences of a text: a capital, lower-case words, and a full stop."""
    found = []
    for piece in SENTENCE_BREAK.split(text):
        words = piece.split()
        sentence = " ".join(words)
        if FEWEST_WORDS <= len(words) <= MOST_WORDS and sentence[0].isupper():
            lower_case = sum(word.islower() and len(word) > 1 for word in words)
            if PLAIN_SENTENCE.fullmatch(sentence) and lower_case >= LEAST_LOWER_CASE * len(words):
                found.append(sentence)
    return list(dict.fromkeys(found))


def triples(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W\d_]+", normalize("NFKC", text).lower().replace("-", ""))
    return set(zip(words, words[1:], words[2:], strict=False))


def is_among(sentence: str, known: set[tuple[str, ...]]) -> bool:
    own = triples(sentence)
    return len(own & known) >= LEAST_FOUND * len(own)


def measure(path: Path) -> Reach:
    """Compare a file's plain sentences with those that a summary with a cap could print."""
    sentences = plain_sentences(independent_text(path))
    try:
        pool = pool_sentences(as_documents(path, encoding="cp1252"))
    except ValueError:
        return Reach(path, len(sentences), sentences, 0)
    lead_ins = set(pool.lead_in.tolist())
    rows = [i for i in range(len(pool)) if not pool.fragment[i] or i in lead_ins]
    reached = triples(" ".join(pool.texts[i] for i in rows))
    trusted = triples(" ".join(pool.texts[i] for i in rows if not pool.doubts[i]))
    lost = [sentence for sentence in sentences if not is_among(sentence, reached)]
    untrusted = sum(not is_among(sentence, trusted) for sentence in sentences)
    return Reach(path, len(sentences), lost, untrusted - len(lost))


def measure_all(paths: list[Path]) -> list[Reach]:
    return [reach for reach in map(measure, paths) if reach.total >= FEWEST_SENTENCES]


def share_lost(results: list[Reach]) -> float:
    return sum(len(reach.lost) for reach in results) / sum(reach.total for reach in results)


def print_row(name: str, results: list[Reach]) -> None:
    if results:
        total = sum(reach.total for reach in results)
        doubted = sum(reach.doubted for reach in results) / total
        large = sum(reach.is_large_loss for reach in results)
        counts = f"{name:10} {len(results):5} {total:9,}"
        print(f"{counts} {share_lost(results):6.1%} {doubted:8.1%} {large:13}")


def print_report(results: list[Reach]) -> None:
    tuned = [reach for reach in results if not reach.is_set_aside]
    print("The files that lose the most sentences, of those not set aside:")
    for reach in sorted(tuned, key=lambda reach: -len(reach.lost) / reach.total**0.5)[:20]:
        counts = f"{len(reach.lost):4} of {reach.total:4}, and {reach.doubted} doubted"
        print(f"  {reach.path.name:40} {counts}")
    print("\n           files sentences   lost  doubted  over a fifth")
    for name in FORMATS:
        print_row(name, [reach for reach in results if reach.path.suffix[1:] == name])
    print_row("tuned on", tuned)
    print_row("set aside", [reach for reach in results if reach.is_set_aside])
    print_row("all", results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("formats", nargs="*", default=FORMATS)
    parser.add_argument("--show", default="")
    options = parser.parse_args()
    files = [path for path in real_files(tuple(options.formats)) if options.show in path.name]
    measured = measure_all(files)
    if options.show:
        for reach in measured:
            for sentence in [] if reach.is_set_aside else reach.lost:
                print(f"{reach.path.name}: {sentence}")
    else:
        print_report(measured)

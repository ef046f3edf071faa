"""One small reader for each open corpus. They take splits by their makers' names."""

import csv
import re
import zipfile
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from entailsum.corpora.acl import aclsum, aclsum_clusters
from entailsum.corpora.corpus import Item, keep_apart, untokenize
from entailsum.corpora.download import fetch
from entailsum.readers.json_lines import json_objects

NUMBERED_LINE = re.compile(r"^(\d+)\|\|(.*)", re.MULTILINE)  # 12||What causes it?
SOUND_MARK = re.compile(r"\{\w+\}")  # {vocalsound}
REVIEWS = [f"rev{number}" for number in range(1, 9)]  # FewSum's columns
REVIEW_SUMMARIES = ["summ1", "summ2", "summ3"]


def newts(split: str) -> Iterator[Item]:
    """Read news articles, each with two summaries that follow different topics."""
    for row in _rows(fetch("newts") / f"NEWTS_{split}_600.csv"):
        yield Item(row[""], [row["article"]], [row["summary1"], row["summary2"]])


def mediqa_mas(*splits: str) -> Iterator[Item]:
    """Read answers to a health question, with an extractive and an abstractive summary."""
    for split in splits:
        folder = fetch("mediqa_mas") / "Task2" / split
        rows = list(_sheet(_only(folder, "*Answers.xlsx")))
        questions = _numbered_lines(_only(folder, "*Questions.txt"))
        extracts = _numbered_lines(_only(folder, "*MultiExtr*.txt"))
        abstracts = _numbered_lines(_only(folder, "*MultiAbstr*.txt"))
        for number, question in questions.items():
            answers = [answer for asked, _, answer in rows if asked == number]
            references = [extracts[number], abstracts[number]]
            yield Item(f"{split.lower()}-{number}", answers, references, question.strip())


def fewsum(*splits: str) -> Iterator[Item]:
    """Read sets of eight reviews of a product or a business, with three summaries."""
    for site, split in product(("amazon", "yelp"), splits):
        for row in _rows(fetch("fewsum") / f"artifacts/{site}/gold_summs/{split}.csv", "\t"):
            reviews = [row[column] for column in REVIEWS]
            references = [row[column] for column in REVIEW_SUMMARIES]
            yield Item(f"{site}-{row['group_id']}", reviews, references)


def opinosis() -> Iterator[Item]:
    """Read review sentences on one topic, with three to five very short summaries."""
    with zipfile.ZipFile(_only(fetch("opinosis"), "OpinosisDataset*.zip")) as archive:
        names = sorted(archive.namelist())
        for source in (name for name in names if fnmatch(name, "topics/*.txt.data")):
            topic = source.removeprefix("topics/").removesuffix(".txt.data")
            lines = archive.read(source).decode("cp1252").splitlines()
            golds = [name for name in names if fnmatch(name, f"summaries-gold/{topic}/*.gold")]
            references = [archive.read(name).decode("cp1252") for name in golds]
            yield Item(topic, [keep_apart(lines)], references)


def squality(split: str) -> Iterator[Item]:
    """Read short stories, each with four accounts of the plot."""
    for story in _rows(fetch("squality") / f"data/v1-3/txt/{split}.jsonl"):
        plots = [answer["response_text"] for answer in story["questions"][0]["responses"]]
        yield Item(story["metadata"]["passage_id"], [story["document"]], plots)


def basse_es() -> Iterator[Item]:
    """Read Spanish news articles, with one or three summaries."""
    for row in _rows(fetch("basse-es") / "data/es/BASSE.es.jsonl"):
        yield Item(row["idx"], [untokenize(row["original_document"])], row["reference_summaries"])


def qmsum(split: str) -> Iterator[Item]:
    """Read meetings, with a paragraph for each turn and without marks such as {vocalsound}."""
    for number, row in enumerate(_rows(fetch("qmsum") / f"data/ALL/jsonl/{split}.jsonl"), 1):
        turns = [f"{turn['speaker']}: {turn['content']}" for turn in row["meeting_transcripts"]]
        spoken = [SOUND_MARK.sub("", turn).strip() for turn in turns]
        text = keep_apart(turn for turn in spoken if not turn.endswith(":"))
        yield Item(str(number), [text], [query["answer"] for query in row["general_query_list"]])


def scitldr(*splits: str) -> Iterator[Item]:
    """Read abstracts of papers, with summaries of one sentence."""
    for split in splits:
        for row in _rows(fetch("scitldr") / f"SciTLDR-Data/SciTLDR-A/{split}.jsonl"):
            yield Item(row["paper_id"], [keep_apart(row["source"])], row["target"])


# Each corpus's reader, and the makers' name for each split.
READERS: dict[str, tuple[Callable[..., Iterator[Item]], dict[str, str]]] = {
    "aclsum": (aclsum, {"train": "train", "validation": "val", "test": "test"}),
    "aclsum-clusters": (aclsum_clusters, {}),
    "newts": (newts, {"test": "test"}),
    "mediqa_mas": (mediqa_mas, {"validation": "Validation", "test": "Test"}),
    "fewsum": (fewsum, {"train": "train", "validation": "val", "test": "test"}),
    "opinosis": (opinosis, {}),
    "squality": (squality, {"validation": "dev"}),
    "basse-es": (basse_es, {}),
    "qmsum": (qmsum, {"validation": "val"}),
    "scitldr": (scitldr, {"train": "train", "validation": "dev"}),
}
NAMES = list(READERS)
LANGUAGES = {"basse-es": "es"}  # the others are in English


def read_published(name: str, split: str | None) -> list[Item]:
    """Return the items of one split of an open corpus, or of all its splits."""
    read, splits = READERS[name]
    split = "validation" if split in ("val", "dev") else split
    if split not in (None, *splits):
        raise ValueError(f"{name} has no split {split!r}; it has {', '.join(splits) or 'none'}")
    return list(read(splits[split]) if split else read(*splits.values()))


def _only(folder: Path, pattern: str) -> Path:
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise FileNotFoundError(f"{folder} has no file {pattern}; copy the whole corpus there")
    return paths[0]


def _numbered_lines(path: Path) -> dict[str, str]:
    return dict(NUMBERED_LINE.findall(path.read_text("utf-8")))


def _rows(path: Path, delimiter: str = ",") -> list[dict[str, Any]]:
    with path.open(encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            return list(csv.DictReader(file, delimiter=delimiter))
        return [found.fields for found in json_objects(file.read(), path.name)]


def _sheet(path: Path) -> Iterator[list[str]]:
    """Yield a workbook's rows. One of MEDIQA's is Strict OOXML, which openpyxl cannot open."""
    with zipfile.ZipFile(path) as book:
        shared = ElementTree.fromstring(book.read("xl/sharedStrings.xml"))
        sheet = ElementTree.fromstring(book.read("xl/worksheets/sheet1.xml"))
    strings = ["".join(entry.itertext()) for entry in shared]
    for row in sheet.iterfind(".//{*}row"):
        values = []
        for cell in row:
            if value := cell.findtext("{*}v"):
                is_shared_string = cell.get("t") == "s"
                values.append(strings[int(value)] if is_shared_string else value)
        if values:
            yield values

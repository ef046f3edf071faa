"""The labelled summaries that faithfulness.py scores: (source, summary, faithful, design).

``design`` marks the half of each set, split by source, on which verify was designed.
"""

import json
import os
import random
import re
import tomllib
import zlib
from pathlib import Path

import pandas as pd

from entailsum.corpora import fetch
from entailsum.readers.json_lines import json_objects
from entailsum.verification.claims import split_claims

ANTONYMS = """increased/decreased rose/fell more/less before/after won/lost first/last higher/lower
agreed/refused new/old large/small good/bad high/low positive/negative with/without most/least
success/failure better/worse easy/hard"""
OPPOSITE = dict(pair.split("/") for pair in ANTONYMS.split())
OPPOSITE |= {second: first for first, second in OPPOSITE.items()}
CHOICE = re.compile(r"\[(.*)\|(.*)\]")  # [the faithful words|the wrong ones]
COLUMNS = ["source", "summary", "faithful", "design"]
EDITABLE = {
    "negation": r"\b(?:is|was|are|were|will|has|have|would|should|could)\b(?! not)",
    "number": r"\b\d+\b",
    "name": r"(?<=[a-z,] )[A-Z][a-z]{2,}\b",
    "opposite": rf"\b(?:{'|'.join(OPPOSITE)})\b",
}


def labelled(rows):
    table = pd.DataFrame(rows, columns=["source", "summary", "faithful"])
    return table.assign(design=[zlib.crc32(text.encode()) % 2 == 0 for text in table["source"]])


def json_lines(path):
    return [found.fields for found in json_objects(path.read_text(encoding="utf-8"), str(path))]


def qags(name, *, by_sentence=False):
    """A sentence is faithful if most of its raters said so, and a summary if all are."""
    rows = []
    for item in json_lines(fetch("qags") / "data" / f"mturk_{name}.jsonl"):
        sentences = [(s["sentence"], has_majority(s)) for s in item["summary_sentences"]]
        if by_sentence:
            rows += [(item["article"], text, label) for text, label in sentences]
        else:
            texts, labels = zip(*sentences, strict=True)
            rows.append((item["article"], "\n\n".join(texts), all(labels)))
    return labelled(rows)


def has_majority(sentence):
    votes = [vote["response"] for vote in sentence["responses"]]
    return votes.count("yes") > len(votes) / 2


def faithbench():
    """A summary is faithful if its worst label is Consistent or Benign."""
    table = pd.read_csv(fetch("faithbench") / "FaithBench.csv")
    return labelled(table.assign(faithful=table["worst-label"].isin(["Consistent", "Benign"])))


def meetings():
    """Sentences of QMSum's human answers: two each from a meeting's first three."""
    rows = []
    for item in json_lines(fetch("qmsum") / "data" / "ALL" / "jsonl" / "val.jsonl"):
        text = "\n".join(f"{t['speaker']}: {t['content']}" for t in item["meeting_transcripts"])
        text = re.sub(r" (?=[.,?!']|n't)", "", re.sub(r" ?\{\w+\}", "", text))
        answers = [query["answer"] for query in item["specific_query_list"][:3]]
        rows += [(text, claim, True) for answer in answers for claim in split_claims(answer)[:2]]
    return labelled(rows)


def invented():
    """Model-written claims about model-written meetings, e-mails and earnings calls."""
    text = Path(__file__).with_name("faithfulness_cases.toml").read_text(encoding="utf-8")
    rows = [
        (case["source"], claim, label == "faithful", case.get("design", False))
        for case in tomllib.loads(text)["case"]
        for label in ("faithful", "unfaithful")
        for claim in case[label]
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def folder(setting):
    if not os.environ.get(setting):
        raise SystemExit(f"set {setting} to the folder of this set, or name the other parts only")
    return Path(os.environ[setting])


def real_documents():
    """Model-written claims about real documents, each beside a copy with one error.

    Every third document, in the order of their names, was set aside before any choice was made.
    """
    pairs = json.loads((folder("ENTAILSUM_CLAIMS") / "long.json").read_text(encoding="utf-8"))
    set_aside = sorted({pair["file"] for pair in pairs})[2::3]
    rows = []
    for pair in pairs:
        source = folder("ENTAILSUM_KEYPOINTS") / pair["file"]
        is_design = pair["file"] not in set_aside
        rows.append((source, pair["faithful"], True, is_design))
        rows.append((source, pair["unfaithful"], False, is_design))
    return pd.DataFrame(rows, columns=COLUMNS)


def other_languages():
    """Model-written claims about German and Spanish documents, each beside a wrong copy."""
    text = Path(__file__).with_name("faithfulness_languages.toml").read_text(encoding="utf-8")
    rows = []
    for document in tomllib.loads(text)["document"]:
        source = folder("ENTAILSUM_KEYPOINTS") / document["file"]
        for claim in document["claims"]:
            rows.append((source, CHOICE.sub(r"\1", claim), True, document["design"]))
            rows.append((source, CHOICE.sub(r"\2", claim), False, document["design"]))
    return pd.DataFrame(rows, columns=COLUMNS)


def change_a_word(summary, source, kind, rng):
    """The summary with one wrong word, or None. A name or number is another from the source."""
    places = list(re.finditer(EDITABLE[kind], summary))
    others = sorted(set(re.findall(EDITABLE[kind], source)) - set(re.findall(r"\w+", summary)))
    if not places or (kind in ("name", "number") and not others):
        return None
    place = rng.choice(places)
    if kind == "negation":
        new = f"{place[0]} not"
    elif kind == "opposite":
        new = OPPOSITE[place[0]]
    else:
        new = rng.choice(others)
    return summary[: place.start()] + new + summary[place.end() :]


def with_edits(table):
    """Each faithful summary that can be edited, beside a copy with one word changed."""
    rng = random.Random(0)
    rows = []
    for row in table[table["faithful"]].to_dict("records"):
        claims = "\n\n".join(split_claims(row["summary"]))
        for kind in rng.sample(list(EDITABLE), len(EDITABLE)):
            edited = change_a_word(claims, row["source"], kind, rng)
            if edited:
                rows.append(row | {"edit": kind, "summary": claims})
                rows.append(row | {"edit": kind, "summary": edited, "faithful": False})
                break
    return pd.DataFrame(rows)

"""How well verify checks summaries, with the settings that users get. Needs the extra ``models``.

python benchmarks/faithfulness.py [documents] [accuracy] [edits] [verdicts] [lesson]

``documents`` needs the folders ENTAILSUM_CLAIMS and ENTAILSUM_KEYPOINTS.
"""

import json
import sys
from functools import cache

import faithfulness_sets as sets
import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score
from stored import ROOT, spread, store

from entailsum import verify
from entailsum.beyond.meaning import NLI
from entailsum.documents import as_documents
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path
from entailsum.verification import MODEL

CHECKER = NLI(MODEL, dtype="auto")  # what verify uses for English
RESAMPLES = 1000
SAMPLE = 40  # faithful summaries from each of the larger sets, and as many others
SETS = {
    "QAGS CNN/DM": lambda: held_out(sets.qags("cnndm")),
    "QAGS XSum": lambda: held_out(sets.qags("xsum")),
    "FaithBench": lambda: balanced(held_out(sets.faithbench()), SAMPLE),
    "FaithBench, one word changed": lambda: edited(sets.faithbench()),
    "QMSum, one word changed": lambda: edited(sets.meetings()),
    "invented talk and mail": lambda: held_out(sets.invented()),
}


def held_out(table):
    return table[~table["design"]]


def balanced(table, size):
    """Return a seeded sample with ``size`` summaries of each label."""
    return table.groupby("faithful").sample(size, random_state=0)


def edited(table):
    """Return the faithful summaries of the held-out sample, each beside an edited copy."""
    return sets.with_edits(balanced(held_out(table), SAMPLE))


@cache
def read(source):
    return as_documents(source)


@cache
def checked(summary, source, entailment):
    return verify(summary, read(source), entailment=entailment)


def reports(table, entailment="nli"):
    pairs = zip(table["summary"], table["source"], strict=True)
    return [checked(summary, source, entailment) for summary, source in pairs]


def scores(table, entailment="nli"):
    return np.array([report.score for report in reports(table, entailment)])


def passes(table):
    return np.array([report.supported for report in reports(table)])


def auc(table, values, baseline=None):
    """Return the AUC, or its gain over a baseline's, and a 95% interval over the sources."""
    truth = table["faithful"].to_numpy()
    groups = list(table.groupby("source").indices.values())

    def measure(rows):
        less = 0 if baseline is None else roc_auc_score(truth[rows], baseline[rows])
        return roc_auc_score(truth[rows], values[rows]) - less

    draws = np.random.default_rng(0).integers(len(groups), size=(RESAMPLES, len(groups)))
    resampled = [measure(np.concatenate([groups[g] for g in draw])) for draw in draws]
    return measure(slice(None)), *np.quantile(resampled, [0.025, 0.975])


def share(flags):
    """Return the share that is true, with Wilson's 95% interval."""
    if not len(flags):
        return np.nan, np.nan, np.nan
    result = binomtest(int(np.sum(flags)), len(flags))
    return result.statistic, *result.proportion_ci(method="wilson")


def alarms(table):
    """Return the share of faithful summaries that are flagged, and the share of the others."""
    flagged = ~passes(table)
    faithful = table["faithful"].to_numpy()
    return share(flagged[faithful]), share(flagged[~faithful])


def publish(name, rows, columns):
    """Store rows whose (value, low, high) cells are shown as percentages with their intervals."""
    records = []
    for row in rows:
        record = {}
        for column, cell in zip(columns, row, strict=True):
            if isinstance(cell, tuple):
                record[column], record[f"{column} low"], record[f"{column} high"] = cell
            else:
                record[column] = cell
        records.append(record)
    shown = [[spread(*cell) if isinstance(cell, tuple) else cell for cell in row] for row in rows]
    table = pd.DataFrame(shown, columns=columns)
    store(f"verify_{name}", pd.DataFrame(records), table)


def documents():
    """Claims in new words about real documents, each beside a copy with one error."""
    rows = []
    languages = {"English": sets.real_documents(), "German and Spanish": sets.other_languages()}
    for language, whole in languages.items():
        parts = {"design": whole[whole["design"]], "set aside": held_out(whole), "all": whole}
        for part, table in parts.items():
            rows.append(
                (language, part, len(table) // 2, *alarms(table), auc(table, scores(table)))
            )
    columns = ["language", "documents", "pairs", "false alarms, %", "errors caught, %", "AUC"]
    publish("documents", rows, columns)


def accuracy():
    rows = []
    for name, load in SETS.items():
        table = load()
        aucs = [auc(table, scores(table, entailment)) for entailment in ("nli", "lexical")]
        rows.append((name, len(table), *aucs, *alarms(table)))
    columns = ["set", "summaries", "nli", "lexical", "faithful flagged, %", "others flagged, %"]
    publish("accuracy", rows, columns)


def edits():
    table = pd.concat([load() for name, load in SETS.items() if name.endswith("changed")])
    table = table.assign(score=scores(table), passed=passes(table))
    rows = []
    for kind, group in table.groupby("edit"):
        before = group[group["faithful"]]
        after = group[~group["faithful"]]
        fell = after["score"].to_numpy() < before["score"].to_numpy()
        caught = ~after["passed"].to_numpy()[before["passed"]]
        rows.append((kind, len(before), share(fell), len(caught), share(caught)))
    publish("edits", rows, ["edit", "pairs", "score fell, %", "passed before", "then caught, %"])


def verdicts():
    """How often each verdict is wrong, on the sets that have a label for each sentence."""
    tables = {"QAGS CNN/DM": held_out(sets.qags("cnndm", by_sentence=True))}
    for name in ("QAGS XSum", "QMSum, one word changed", "invented talk and mail"):
        tables[name] = SETS[name]()
    rows = []
    for name, table in tables.items():
        given = np.array([report.worst.verdict for report in reports(table)])
        faithful = table["faithful"].to_numpy()
        for verdict in ("supported", "contradicted", "not found"):
            wrong = faithful[given == verdict] != (verdict == "supported")
            rows.append((name, round(100 * faithful.mean()), verdict, len(wrong), share(wrong)))
    publish("verdicts", rows, ["set", "faithful, %", "verdict", "claims", "wrong, %"])


def lesson():
    """Fill in the passages and the model's probabilities for the claims of lesson 8."""
    path = ROOT / "data" / "results" / "verify_lesson.json"
    rows = json.loads(path.read_text(encoding="utf-8"))
    sentences = pool_sentences(sample_path()).texts
    for row in rows:
        pairs = pairs_read(row["claim"])
        [claim] = verify(row["claim"], sample_path()).claims
        row.update(premise=pairs[0][0], verdict=claim.verdict, score=round(claim.score, 4))
        for label in ("entailment", "contradiction"):
            row[label] = round(CHECKER.probabilities(pairs, label).item(), 4)
        singly = [(sentence, claim.text) for sentence in sentences]
        row["best_single_sentence"] = round(CHECKER.probabilities(singly).max().item(), 4)
    path.write_text(json.dumps(rows, indent=1) + "\n", encoding="utf-8")


def pairs_read(claim):
    """Return the (passage, claim) pairs that verify gives a model for a claim about the article."""
    seen = []

    def listen(pairs):
        seen.extend(pairs)
        return np.zeros(len(pairs))

    verify(claim, sample_path(), entailment=listen)
    return seen


if __name__ == "__main__":
    parts = {part.__name__: part for part in (documents, accuracy, edits, verdicts, lesson)}
    for name in sys.argv[1:] or parts:
        parts[name]()

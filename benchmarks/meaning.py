"""The three entailment scorers: on SICK, and in summaries. Needs the extra ``models``.

python benchmarks/meaning.py [examples] [sick] [summaries] [pruning]
"""

import sys
import time

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score
from stored import spread, store

from entailsum import evaluate
from entailsum.beyond.meaning import NLI, Embedding
from entailsum.corpora import fetch, load
from entailsum.entailment import entailment_matrix
from entailsum.evaluation.comparison import interval
from entailsum.pool import pool_sentences
from entailsum.samples import sample_path

SCORERS = ("lexical", "embedding", "nli")
CAPS = {"newts": 69, "aclsum": 67, "fewsum": 51}  # the mean lengths of the references
ITEMS = 30  # from each corpus
EXAMPLES = {  # invented: (premise, hypothesis)
    "part": ("The council closed the old bridge on Monday.", "The council closed the bridge."),
    "paraphrase": ("A physician purchased an automobile.", "A doctor bought a car."),
    "negation": ("The dam did not fail in the storm.", "The dam did fail in the storm."),
    "roles swapped": ("The ferry rammed the tanker.", "The tanker rammed the ferry."),
    "unrelated": ("Wheat prices rose last spring.", "The choir sang until midnight."),
}


def pair_scores(pairs, scorer):
    """A score for each (premise, hypothesis). The idf is over all the distinct sentences."""
    if scorer == "nli":
        return NLI().probabilities(pairs)
    numbers, sentences = pd.factorize(np.array(pairs, dtype=object).ravel())
    matrix = (Embedding() if scorer == "embedding" else entailment_matrix)(list(sentences))
    np.fill_diagonal(matrix, 1)
    return matrix[numbers[::2], numbers[1::2]]


def examples():
    table = pd.DataFrame(
        [(kind, *pair) for kind, pair in EXAMPLES.items()],
        columns=["kind", "premise", "hypothesis"],
    )
    table = table.assign(**{s: pair_scores(list(EXAMPLES.values()), s) for s in SCORERS})
    shown = table.assign(**{s: table[s].map("{:.2f}".format) for s in SCORERS})
    store("meaning_examples", table, shown)


def sick():
    folder = fetch("sick") / "data" / "sts" / "sick2014"
    files = [folder / f"SICK_{name}.txt" for name in ("trial", "test_annotated")]
    both = pd.concat([pd.read_csv(f, sep="\t", quoting=3) for f in files], keys=["trial", "test"])
    pairs = list(zip(both["sentence_A"], both["sentence_B"], strict=True))
    truth = both["entailment_judgment"] == "ENTAILMENT"
    rows = []
    for scorer in SCORERS:
        scores = pd.Series(pair_scores(pairs, scorer), both.index)
        cuts = np.unique(scores["trial"])
        cut = max(cuts, key=lambda cut: ((scores["trial"] >= cut) == truth["trial"]).mean())
        right = ((scores["test"] >= cut) == truth["test"]).to_numpy(float)
        auc = roc_auc_score(truth["test"], scores["test"])
        rows.append((scorer, len(right), cut, right.mean(), *interval(right), auc))
    right = (~truth["test"]).to_numpy(float)
    rows.append(("always no", len(right), np.inf, right.mean(), *interval(right), 0.5))
    columns = ["scorer", "pairs", "threshold", "accuracy", "low", "high", "auc"]
    shown = [
        (scorer, f"{cut:.2f}" if np.isfinite(cut) else "", spread(*accuracy), f"{auc:.3f}")
        for scorer, _, cut, *accuracy, auc in rows
    ]
    shown = pd.DataFrame(shown, columns=["scorer", "threshold", "accuracy, %", "AUC"])
    store("meaning_sick", pd.DataFrame(rows, columns=columns), shown)


def summaries():
    corpora = {name: load(name, ITEMS) for name in CAPS}
    methods = ("greedy", "wmvc", "atesc")
    f1 = {}
    seconds = {}
    for scorer in SCORERS:
        for method in methods:
            system = [{"method": method, "entailment": scorer}]
            start = time.process_time()
            runs = [evaluate(corpora[name], system, cap) for name, cap in CAPS.items()]
            f1[method, scorer] = pd.concat(runs)["rouge_2_f1"].to_numpy(float)
            # The first method pays for the scores; the others find them in the cache.
            seconds.setdefault(scorer, (time.process_time() - start) / (ITEMS * len(CAPS)))
    rows = []
    shown = []
    for method, scorer in sorted(f1, key=lambda key: methods.index(key[0])):
        values = f1[method, scorer]
        gaps = values - f1[method, "lexical"]
        mean = (values.mean(), *interval(values))
        gain = (gaps.mean(), *interval(gaps)) if scorer != "lexical" else (0.0, 0.0, 0.0)
        rows.append((method, scorer, len(values), *mean, *gain, seconds[scorer]))
        cost = f"{seconds[scorer]:.2f}" if method == methods[0] else ""
        difference = "" if scorer == "lexical" else spread(*gain, "+")
        shown.append((method, scorer, spread(*mean), difference, cost))
    columns = ["method", "scorer", "items", "rouge_2_f1", "low", "high", "difference"]
    table = pd.DataFrame(rows, columns=[*columns, "difference_low", "difference_high", "seconds"])
    titles = ["method", "scorer", "ROUGE-2 F1", "against lexical", "CPU seconds an item"]
    store("meaning_summaries", table, pd.DataFrame(shown, columns=titles))


def pruning():
    sentences = pool_sentences(sample_path("cluster")).texts
    whole = NLI(candidates=None)(sentences) > 0.5
    rows = []
    for candidates in (1, 2, 5, 10, 20, len(sentences) - 1):
        found = (NLI(candidates=candidates)(sentences) > 0.5) & whole
        rows.append((candidates, candidates * len(sentences), found.sum()))
    table = pd.DataFrame(rows, columns=["candidates", "pairs_read", "entailments_found"])
    store(
        "meaning_pruning",
        table,
        table.rename(columns=lambda c: c.replace("_", " ")),
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (examples, sick, summaries, pruning)}
    for name in sys.argv[1:] or parts:
        parts[name]()

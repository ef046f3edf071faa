"""What units="clauses" does to coverage's ROUGE-2, under the protocol of protocol.py.

python benchmarks/clauses.py
"""

import numpy as np
import pandas as pd
from protocol import CORPORA, items_and_cap, score
from stored import spread, store

from entailsum import Document, summarize
from entailsum.evaluation.comparison import interval

COLUMNS = ["corpus", "items", "cut_share", "sentences", "clauses", "difference", "low", "high"]
RESAMPLES = 9999
MOST_ITEMS = 600


def measure(name):
    """For each item: the share of its sentences that are cut, and its score in both units."""
    items, cap = items_and_cap(name, MOST_ITEMS)
    for item in items:
        documents = [Document(text) for text in item.documents]
        whole, cut = (summarize(documents, words=cap, units=u) for u in ("sentences", "clauses"))
        share = np.isin(whole.pool.texts, cut.pool.texts, invert=True).mean()
        yield share, score(whole.text, item) / 100, score(cut.text, item) / 100


def main():
    rng = np.random.default_rng(0)
    rows = []
    draws = []
    for name in CORPORA:
        table = np.array(list(measure(name)))
        gaps = table[:, 2] - table[:, 1]
        rows.append((name, len(table), *table.mean(axis=0), gaps.mean(), *interval(gaps)))
        draws.append(rng.choice(gaps, (RESAMPLES, len(gaps))).mean(axis=1))
    means = np.mean([row[2:6] for row in rows], axis=0)
    bounds = np.quantile(np.mean(draws, axis=0), [0.025, 0.975])  # resampled within each corpus
    rows.append(("mean", sum(row[1] for row in rows), *means, *bounds))
    shown = [
        (name, items, f"{share:.1%}", f"{100 * whole:.1f}", f"{100 * cut:.1f}", spread(*gain, "+"))
        for name, items, share, whole, cut, *gain in rows
    ]
    titles = ["corpus", "items", "sentences cut", "sentences", "clauses", "difference"]
    table = pd.DataFrame(rows, columns=COLUMNS)
    store("clauses", table, pd.DataFrame(shown, columns=titles))


if __name__ == "__main__":
    main()

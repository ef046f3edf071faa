"""Coverage beside lead and other libraries, under the protocol in protocol.py.

Lead is the opening, cut exactly at the cap. Coverage has weights that never saw the item.

python benchmarks/quality.py    # about five minutes; needs ENTAILSUM_KEYPOINTS
"""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from keypoints import cross_validated
from peers import PEERS
from protocol import CORPORA, items_and_cap, score
from stored import store

from entailsum import summarize
from entailsum.evaluation import opening, oracle
from entailsum.evaluation.comparison import RESAMPLES, paired_p
from entailsum.learning.examples import item_source


def summary(system: str, name: str, item, cap: int, number: int) -> str:
    if system in PEERS:
        return PEERS[system](item.documents, cap)
    if system == "lead":
        return opening(item.documents, cap)
    if system == "oracle":
        return oracle(item.documents, item.references, cap)
    options = {"seed": number} if system == "random" else {}
    if system == "coverage":
        options["tuning"] = cross_validated(item_source(item))
    return summarize(item.documents, system, words=cap, **options).text


def item_scores(system: str, name: str) -> np.ndarray:
    items, cap = items_and_cap(name)
    return np.array([score(summary(system, name, i, cap, n), i) for n, i in enumerate(items)])


def intervals(system: str, scores: dict) -> list[tuple]:
    """The mean on each corpus and over all, with a bootstrap of the items within each corpus."""
    rng = np.random.default_rng(0)
    means = {name: scores[system, name].mean() for name in CORPORA}
    draws = {
        name: rng.choice(scores[system, name], (RESAMPLES, len(scores[system, name]))).mean(axis=1)
        for name in CORPORA
    }
    means["mean"], draws["mean"] = np.mean([*means.values()]), np.mean([*draws.values()], axis=0)
    return [(system, name, means[name], *np.percentile(draws[name], [2.5, 97.5])) for name in means]


def main() -> None:
    systems = ["random", "lead", *PEERS, "wmvc", "atesc", "coverage", "oracle"]
    jobs = [(system, name) for system in systems if system != "coverage" for name in CORPORA]
    scores = dict(zip(jobs, Parallel(-1)(delayed(item_scores)(*job) for job in jobs), strict=True))
    scores |= {("coverage", name): item_scores("coverage", name) for name in CORPORA}  # trains once
    rows = [row for system in systems for row in intervals(system, scores)]
    table = pd.DataFrame(rows, columns=["system", "corpus", "rouge2", "low", "high"])

    wide = table.pivot(index="system", columns="corpus", values="rouge2").loc[systems]
    shown = wide[CORPORA].map("{:.1f}".format)
    for system in ["lead", *PEERS]:
        for name in CORPORA:
            gaps = scores[system, name] - scores["coverage", name]
            if paired_p(gaps) < 0.05:
                shown.loc[system, name] += " ▲" if gaps.mean() > 0 else " ▽"
    means = table[table.corpus == "mean"].set_index("system")
    shown["mean [95%]"] = means.apply(
        lambda r: f"{r.rouge2:.1f} [{r.low:.1f}, {r.high:.1f}]", axis=1
    )
    gain = means.rouge2 - means.rouge2["random"]
    shown["gain ratio"] = (gain / gain[list(PEERS)].max()).map("{:.2f}".format)
    shown.loc["cap, in words"] = [*(str(items_and_cap(name)[1]) for name in CORPORA), "", ""]
    store("quality", table, shown.reset_index())


if __name__ == "__main__":
    main()

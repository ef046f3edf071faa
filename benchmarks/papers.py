"""Rerun the papers' experiments: write docs/results.md and data/results/papers_*.

python benchmarks/papers.py [--workers N] [--limit ITEMS] [--root FOLDER]
"""

import argparse
import json
import os
import platform
import time
from pathlib import Path

import pandas as pd
from papers_claims import CLAIMS, MULTI, judge, overall

from entailsum.corpora import load
from entailsum.evaluation import compare, evaluate
from entailsum.evaluation.comparison import failures
from entailsum.evaluation.tables import as_csv, markdown
from entailsum.support.files import write_whole

# The papers' 100 words, except where the references are far from that length.
CORPORA = {
    "newts": ("news", 100),
    "basse-es": ("Spanish news", 100),
    "aclsum": ("science", 100),
    "squality": ("fiction", 400),
    "opinosis": ("review sentences", 25),
    "mediqa_mas": ("health answers", 100),
    "fewsum": ("reviews", 50),
    "aclsum-clusters": ("constructed", 100),
}
SYSTEMS = ["lead", "random", "tfidf", "lexrank", "greedy", "ltt", "wmvc"]
SYSTEMS += [{"method": "atesc", "clusters": [3, 4, 5, 6]}]
TWO_STEP = {"method": "atesc-2step", "intermediate_words": [100, 300, 500, 700]}
METRICS = ["rouge_1_f1", "rouge_2_f1", "rouge_su4_f1", "rouge_1_recall", "seconds"]

PAGE = """\
# The papers' experiments, rerun

`python benchmarks/papers.py` writes this page and `data/results/papers_*`. The run took \
{minutes:.1f} minutes with `--workers {workers}` on {cores} cores ({machine}, Python {python}).

The papers used DUC news, which is not open, so these are other [corpora](corpora.md): a verdict \
says whether a claim carries over to them, and no figure compares with a published one. WMVC runs \
on lexical entailment, where its paper had the BIUTEE engine, and LTT is a reconstruction.

## Scores

Mean F1 in percent, as **ROUGE-1 / ROUGE-2 / ROUGE-SU4**, stemmed, under one hard cap for every \
system ([how scores are made](evaluation.md)). A star marks the best ROUGE-2 below the oracle, \
which sees the references. `lead` is the opening, cut exactly at the cap. \
`atesc` on several documents is the 1-step method; `atesc-2step` uses \
5 clusters. Intervals and times are in `data/results/papers_means.csv`.

{table}
## Claims

Each line gives the paired difference from the rival, with its bootstrap 95% interval; with \
several rivals, from the one that did best. On a corpus, a claim **held** if it beat every rival \
and **did not hold** if it lost to any, at p < 0.05 in a paired permutation test, Holm-corrected \
over the claim's comparisons. Otherwise it **cannot be told**. Overall, it held if it did on most \
corpora and failed on none, and did not hold if it failed on any. WMVC's claims are judged on \
ROUGE-2 F1 and ATESC's on ROUGE-1 recall, after the papers' own tables.

The intervals are not corrected, so one can miss zero where the verdict is still open. The reviews \
of fewsum are shorter than the intermediate lengths, so there 2-step is 1-step. Times are this \
package's: its 1-step method finds eigenvectors from sparse products, without the cubic cost that \
the paper's 2-step method was made to avoid.
"""


def run(name, limit, workers):
    systems = [*SYSTEMS, *[TWO_STEP] * (name in MULTI), "coverage", "oracle"]
    scores = evaluate(load(name, limit), systems, CORPORA[name][1], workers=workers)
    if failed := failures(scores):
        raise SystemExit(f"{name}: {failed}")
    return scores


def score_table(means):
    values = means.set_index(["corpus", "metric", "method"])["mean"].sort_index()
    items = means.groupby("corpus")["items"].max()
    rows = [
        ["", *CORPORA],
        ["genre", *(genre for genre, _ in CORPORA.values())],
        ["items × cap", *(f"{items[name]} × {cap}" for name, (_, cap) in CORPORA.items())],
    ]
    for method in means[means.corpus == MULTI[0]].method.unique():
        rows.append([method])
        for name in CORPORA:
            found = [values[name, metric].get(method) for metric in METRICS[:3]]
            cell = "" if None in found else " / ".join(f"{100 * value:.1f}" for value in found)
            best = values[name, "rouge_2_f1"].drop("oracle").max()
            rows[-1].append(cell + " ★" * bool(found[1] == best))
    return markdown(rows)


def claim_lines(claim, verdicts):
    scale, unit, digits = {"seconds": (1000, "ms", 1), "informativeness": (1, "", 4)}.get(
        claim.metric, (100, "points", 2)
    )
    counts = ", ".join(f"{word}: {n}" for word, n in verdicts.verdict.value_counts().items())
    lines = [f"\n**{claim.text}: {overall(verdicts)}** ({counts}). Measured on {claim.metric}.\n"]
    for row in verdicts.itertuples():
        gap, low, high = (f"{scale * x:+.{digits}f}" for x in (row.difference, row.low, row.high))
        numbers = " ".join(filter(None, [gap, unit, f"[{low}, {high}]"]))
        lines.append(f"- {row.corpus}: {row.verdict}; {numbers} against `{row.rival}`")
    return lines


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--limit", type=int, help="items of each corpus (default: all)")
    parser.add_argument("--root", type=Path, default=Path(__file__).parents[1])
    arguments = parser.parse_args()

    start = time.perf_counter()
    runs = {name: run(name, arguments.limit, arguments.workers) for name in CORPORA}
    means = pd.concat(compare(runs[name], "lead", METRICS).assign(corpus=name) for name in runs)
    means = means[["corpus", *means.columns.drop(["corpus", "failed", "over_cap", "baseline"])]]
    lines, claims = [], []
    for source, group in CLAIMS.items():
        lines.append(f"\n### {source}")
        for claim in group:
            verdicts = judge(claim, runs)
            lines += claim_lines(claim, verdicts)
            about = {"source": source, "claim": claim.text, "metric": claim.metric}
            claims.append(verdicts.assign(**about, overall=overall(verdicts)))

    page = PAGE.format(
        minutes=(time.perf_counter() - start) / 60,
        workers=arguments.workers,
        cores=os.cpu_count(),
        machine=f"{platform.system()} {platform.machine()}",
        python=platform.python_version(),
        table=score_table(means),
    )
    write_whole(arguments.root / "docs" / "results.md", page + "\n".join(lines) + "\n")
    stored = arguments.root / "data" / "results"
    for name, table in [("means", means), ("claims", pd.concat(claims))]:
        write_whole(stored / f"papers_{name}.csv", as_csv(table.round(5)).replace("\r\n", "\n"))
    settings = {name: scores.attrs for name, scores in runs.items()}
    write_whole(stored / "papers_runs.json", json.dumps(settings) + "\n")


if __name__ == "__main__":
    main()

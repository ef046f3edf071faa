"""Rerun the papers' experiments: write data/results/papers_*, and two tables of the manual.

python benchmarks/papers.py [--workers N]    # about two minutes
"""

import argparse
import json
import os

import pandas as pd
from papers_claims import CLAIMS, MULTI, judge, overall
from stored import ROOT, publish

from entailsum.corpora import load
from entailsum.evaluation import compare, evaluate
from entailsum.evaluation.comparison import failures
from entailsum.evaluation.tables import as_csv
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
VARIANTS = "clusters=[346]|words=[137]00"  # these rows are in the CSV file only
METRICS = ["rouge_1_f1", "rouge_2_f1", "rouge_su4_f1", "rouge_1_recall", "seconds"]


def run(name, workers):
    systems = [*SYSTEMS, *[TWO_STEP] * (name in MULTI), "coverage", "oracle"]
    scores = evaluate(load(name), systems, CORPORA[name][1], workers=workers)
    if failed := failures(scores):
        raise SystemExit(f"{name}: {failed}")
    return scores


def score_table(means):
    """Lay out the mean ROUGE-2 F1 of each method on each corpus."""
    rouge_2 = means[means.metric == "rouge_2_f1"]
    methods = rouge_2[rouge_2.corpus == MULTI[0]].method
    methods = methods[~methods.str.contains(VARIANTS)]
    wide = rouge_2.pivot(index="method", columns="corpus", values="mean").loc[methods, [*CORPORA]]
    shown = (100 * wide).map("{:.1f}".format, na_action="ignore").fillna("")
    items = rouge_2.groupby("corpus")["items"].max()
    shown.loc["genre"] = [genre for genre, _ in CORPORA.values()]
    shown.loc["items × cap"] = [f"{items[name]} × {cap}" for name, (_, cap) in CORPORA.items()]
    return shown.reset_index()


def claim_table(claims):
    """Give each claim its verdict, and the corpora on which it held and on which it did not."""
    rows = []
    for (source, claim), verdicts in claims.groupby(["source", "claim"], sort=False):
        row = {"from": source, "claim": claim, "verdict": verdicts.overall.iloc[0]}
        for word in ("held", "did not hold"):
            row[f"{word} on"] = ", ".join(verdicts[verdicts.verdict == word].corpus)
        rows.append(row)
    return pd.DataFrame(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    workers = parser.parse_args().workers

    runs = {name: run(name, workers) for name in CORPORA}
    means = pd.concat(compare(runs[name], "lead", METRICS).assign(corpus=name) for name in runs)
    means = means[["corpus", *means.columns.drop(["corpus", "failed", "over_cap", "baseline"])]]
    judged = []
    for source, group in CLAIMS.items():
        for claim in group:
            verdicts = judge(claim, runs)
            about = {"source": source, "claim": claim.text, "metric": claim.metric}
            judged.append(verdicts.assign(**about, overall=overall(verdicts)))
    claims = pd.concat(judged)

    folder = ROOT / "data" / "results"
    for name, table in [("means", means), ("claims", claims)]:
        write_whole(folder / f"papers_{name}.csv", as_csv(table.round(5)).replace("\r\n", "\n"))
    settings = {name: scores.attrs for name, scores in runs.items()}
    write_whole(folder / "papers_runs.json", json.dumps(settings) + "\n")
    publish("papers_means", score_table(means))
    publish("papers_claims", claim_table(claims))


if __name__ == "__main__":
    main()

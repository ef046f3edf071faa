"""How fast verify is, beside SummaC and on a long source. Needs the extra ``models``.

python benchmarks/faithfulness_speed.py [summac] [long]
"""

import sys
import time

import numpy as np
from faithfulness import CHECKER, SETS, auc, balanced, publish
from sklearn.metrics import roc_auc_score

from entailsum import verify
from entailsum.corpora import load
from entailsum.pool import pool_sentences
from entailsum.verification.claims import split_claims

SAMPLE = 15  # faithful summaries from each set, and as many others
WORDS_PER_PAGE = 500


def summac_zero_shot(summary, source):
    """Return the two scores of Laban et al. (2022), who read every sentence with every claim.

    The first is the mean over the claims of the best entailment. The second subtracts the best
    contradiction from that.
    """
    sentences = pool_sentences(source).texts
    claims = split_claims(summary)
    pairs = [(sentence, claim) for claim in claims for sentence in sentences]
    entailed, contradicted = (
        CHECKER.probabilities(pairs, label).reshape(len(claims), -1).max(axis=1)
        for label in ("entail", "contradict")
    )
    return entailed.mean(), (entailed - contradicted).mean()


def timed(function, *arguments, **options):
    """Return a call's result and CPU seconds, with none of the model's results remembered."""
    CHECKER.network.known.clear()
    start = time.process_time()
    result = function(*arguments, **options)
    return result, time.process_time() - start


def summac():
    rows = []
    for name in ("QAGS CNN/DM", "QAGS XSum", "FaithBench"):
        table = balanced(SETS[name](), SAMPLE)
        results = []
        for summary, source in zip(table["summary"], table["source"], strict=True):
            report, our_time = timed(verify, summary, source)
            theirs, their_time = timed(summac_zero_shot, summary, source)
            results.append((report.score, our_time, their_time, *theirs))
        ours, our_times, their_times, *variants = np.array(results).T
        best = max(variants, key=lambda values: roc_auc_score(table["faithful"], values))
        aucs = [round(100 * roc_auc_score(table["faithful"], v), 1) for v in (ours, best)]
        ratio = round(their_times.sum() / our_times.sum(), 1)
        rows.append((name, *aucs, auc(table, ours, best), round(our_times.mean(), 2), ratio))
    columns = ["set", "verify", "SummaC", "difference", "verify's CPU s", "times as fast"]
    publish("summac", rows, columns)


def long():
    """Ten claims against more and more papers."""
    papers = list(load("aclsum"))
    claims = [split_claims(paper.references[0])[0] for paper in papers[:10]]
    summary = "\n\n".join(claims)
    words = "\n\n".join(text for paper in papers for text in paper.documents).split(" ")
    rows = []
    for pages in (30, 300):
        source = " ".join(words[: WORDS_PER_PAGE * pages])
        _, seconds = timed(verify, summary, source)
        _, without = timed(verify, summary, source, entailment="lexical")
        rows.append((pages, len(source.split()), round(seconds, 1), round(without, 1)))
    publish("long", rows, ["pages", "words", "CPU s", "of which outside the model"])


if __name__ == "__main__":
    verify("The boat left.", "A boat sailed.")  # this loads all that is loaded only once
    parts = {part.__name__: part for part in (summac, long)}
    for name in sys.argv[1:] or parts:
        parts[name]()

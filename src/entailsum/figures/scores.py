"""Why a summary's sentences won: their scores beside those of their closest rivals."""

from entailsum.budget import best_first
from entailsum.figures.plots import bars
from entailsum.figures.style import Chart
from entailsum.summary import Summary
from entailsum.support.messages import plural

MOST_CHOSEN, RIVALS = 10, 5
OPENING = 26  # characters of each sentence


def score_figure(summary: Summary) -> Chart:
    """A bar for the score of each sentence in the summary, and of the best that were left out."""
    order, pool = best_first(summary.scores), summary.pool
    winners = [i for i in order if i in summary.chosen][:MOST_CHOSEN]
    rivals = [i for i in order if i not in summary.chosen][:RIVALS]
    labels = {}
    for i in sorted(winners + rivals, key=lambda i: -summary.scores[i]):
        flaw = ", a repeat" if not pool.distinct[i] else ", a fragment" if pool.fragment[i] else ""
        labels[i] = (
            f"[{i}] {pool.texts[i][:OPENING].strip()}… ({plural(pool.lengths[i], 'word')}{flaw})"
        )
    scores = {label: summary.scores.item(i) for i, label in labels.items()}
    marked = [labels[i] for i in winners]
    return bars(scores, "score", marked=marked, legend=("in the summary", "left out"))

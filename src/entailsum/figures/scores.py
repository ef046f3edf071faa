"""Why a summary's sentences won: how they compare with the best of those that were left out."""

from entailsum.budget import best_first
from entailsum.figures.plots import draw_bars
from entailsum.figures.style import Chart, canvas, style
from entailsum.summary import Summary
from entailsum.words import tokenize

MOST_CHOSEN = 10
RIVALS = 5
OPENING = 24  # characters of each sentence


@style()
def score_figure(summary: Summary) -> Chart:
    """Draw three facts about each chosen sentence and each of the best that were left out.

    They are its score on its own, its length, and the share of its words that the rest of the
    summary lacks. A sentence with a high score can lose by either of the other two.
    """
    shown = _chosen_and_rivals(summary)
    panels = {  # each title's values, and their number of decimals
        "score,\non its own": ([summary.scores.item(i) for i in shown], 2),
        "length,\nin words": ([summary.pool.lengths.item(i) for i in shown], 0),
        "% of its words\nthat are new": ([100 * new_share(summary, i) for i in shown], 0),
    }
    figure, axes = canvas(1.5 + 0.34 * len(shown), ncols=len(panels), sharey=True)
    for ax, (title, (values, digits)) in zip(axes, panels.items(), strict=True):
        chosen = {row: values[row] for row, i in enumerate(shown) if i in summary.chosen}
        rivals = {row: values[row] for row, i in enumerate(shown) if i not in summary.chosen}
        draw_bars(ax, chosen, is_marked=True, label="in the summary", digits=digits)
        draw_bars(ax, rivals, is_marked=False, label="left out", digits=digits)
        ax.set(title=title, xmargin=0.5, xticks=[])
    axes[0].set_yticks(range(len(shown)), [_label(summary, i) for i in shown])
    axes[0].set(ylim=(len(shown) - 0.4, -0.6))
    handles, labels = axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower right", ncols=2)
    listed = "; ".join(f"{_label(summary, i)}, {summary.scores[i]:.2f}" for i in shown)
    return Chart(figure, f"Bar charts of score, length and new words. The scores are: {listed}.")


def what_decided(summary: Summary) -> str:
    """Return a sentence that says whether the scores alone account for the choice."""
    ranked = _chosen_and_rivals(summary)
    chosen = [i for i in ranked if i in summary.chosen]
    passed_over = [i for i in ranked[: ranked.index(chosen[-1])] if i not in chosen]
    if not passed_over:
        return "Here the scores alone decide: no sentence that was left out outscores a chosen one."
    return (
        f"Here the scores alone do not decide: sentence {passed_over[0]} was left out, though it "
        f"scores at least as much as sentence {chosen[-1]}. Compare their lengths and new words."
    )


def new_share(summary: Summary, sentence: int) -> float:
    """Return the share of a sentence's content words that no other chosen sentence has."""
    pool = summary.pool
    words = set(tokenize(pool.texts[sentence])) - pool.language.stops()
    others = " ".join(pool.texts[i] for i in summary.chosen if i != sentence)
    new = words - set(tokenize(others))
    return len(new) / len(words) if words else 0.0


def _chosen_and_rivals(summary: Summary) -> list[int]:
    """Return the sentences to draw, the highest score first."""
    order = best_first(summary.scores)
    chosen = [i for i in order if i in summary.chosen][:MOST_CHOSEN]
    rivals = [i for i in order if i not in summary.chosen][:RIVALS]
    return sorted(chosen + rivals, key=order.index)


def _label(summary: Summary, sentence: int) -> str:
    """Return a sentence's number and opening, and any rule that kept it out or brought it in."""
    pool = summary.pool
    label = f"[{sentence}] {pool.texts[sentence][:OPENING].strip()}…"
    if not pool.distinct[sentence]:
        return f"{label} (a repeat)"
    if pool.fragment[sentence]:
        return f"{label} (a fragment)"
    followers = [i for i in summary.chosen if pool.lead_in[i] == sentence]
    if followers and sentence in summary.chosen:
        return f"{label} (leads into {followers[0]})"
    return label

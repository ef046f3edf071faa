"""``sections=True``: a short summary under each main heading, all within one cap."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from entailsum.budget import Budget, Ranking, fill
from entailsum.methods import METHODS
from entailsum.pool import Pool
from entailsum.summary import Summary, assemble
from entailsum.support.messages import plural
from entailsum.words import count_words

MOST_NAMED = 10  # sections, in the note on those left out

Rank = Callable[[Pool, Budget], Ranking]


@dataclass
class Section:
    """The sentences under one heading: their ``rows`` in the whole pool, and those chosen."""

    heading: str
    rows: np.ndarray
    chosen: list[int] = field(default_factory=list)
    cost: int = 0


def summarize_sections(pool: Pool, budget: Budget, method: str, options: dict[str, Any]) -> Summary:
    """The summary by sections; or an ordinary one, with a note, if there can be none."""
    rank = partial(METHODS[method].rank, **options)
    sections = main_sections(pool)
    note = "The text has no headings that divide it, so it was summarized as a whole."
    if len({section.heading for section in sections}) > 1:
        notes: list[str] = []
        if options.get("query"):  # then only the sections that bear on it are summarized
            whole = rank(pool, budget)
            sections = [section for section in sections if whole.scores[section.rows].any()]
            notes += whole.notes
        if isinstance(options.get("time_limit"), int | float):  # each section is ranked twice
            rank = partial(rank, time_limit=options["time_limit"] / (2 * len(sections) + 1))
        ranking = rank_sections(sections, pool, budget, rank)
        ranking = replace(ranking, notes=[*notes, *ranking.notes])
        if ranking.order:
            return replace(assemble(ranking, pool, Budget(), method), by_section=True)
        note = "No heading and sentence fit in the cap, so the text was summarized as a whole."
    summary = assemble(rank(pool, budget), pool, budget, method)
    return replace(summary, notes=[*summary.notes, note])


def main_sections(pool: Pool) -> list[Section]:
    """Each document's main sections, in order, without repeated sentences."""
    rows: dict[tuple[int, str], list[int]] = defaultdict(list)
    for i in np.flatnonzero(Budget().candidates(pool)).tolist():
        rows[pool.document.item(i), pool.main_section(i)].append(i)
    return [Section(heading, np.array(found)) for (_, heading), found in rows.items()]


def rank_sections(sections: list[Section], pool: Pool, budget: Budget, rank: Rank) -> Ranking:
    """Summarize each section with ``rank``. Headings count towards a cap on words.

    Longest first, each section gets an equal share of the cap, or room for one typical sentence
    if that is more. A second round hands out what the first left.
    """
    costs, scores = budget.costs(pool), np.zeros(len(pool))
    notes: list[str] = []
    room = int(budget.limit)
    longest_first = sorted(sections, key=lambda section: -pool.lengths[section.rows].sum())
    for shares in (len(sections), 1):
        for section in longest_first:
            heading = count_words(section.heading) if budget.words else 0
            typical = heading + int(np.median(costs[section.rows]))
            share = max(int(budget.limit) // shares, typical)
            limit = min(share, section.cost + room) - heading
            if room == 0 or limit < costs[section.rows].min():
                continue
            part = pool.subset(section.rows)
            cap = Budget(words=limit) if budget.words else Budget(sentences=limit)
            ranking = rank(part, cap)
            scores[section.rows] = ranking.scores
            if chosen := section.rows[fill(ranking.order, part, cap)].tolist():
                room += section.cost
                section.chosen, section.cost = chosen, heading + int(costs[chosen].sum())
                room -= section.cost
                notes += [note for note in ranking.notes if "time limit" in note]
    if left_out := [section.heading or "the opening" for section in sections if not section.chosen]:
        names = "; ".join(left_out[:MOST_NAMED]) + ("; …" if left_out[MOST_NAMED:] else "")
        notes.append(f"The cap left no room for {plural(len(left_out), 'section')}: {names}.")
    order = [i for section in sections for i in section.chosen]
    return Ranking(order, scores, list(dict.fromkeys(notes)))

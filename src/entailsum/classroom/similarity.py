"""Finding work that is close to the master's or to another student's. It never changes a mark.

Two works are compared by the runs of tokens (n-grams) that they share. Short answers are often
alike, so one shared line means nothing: a pair is flagged only if it shares many runs.
"""

from itertools import groupby
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from entailsum.classroom.master import Master
from entailsum.classroom.own_work import Work, as_typed, given_lines, own_code, own_prose
from entailsum.classroom.submissions import Submission

THE_MASTER = "the master"
# What more of the class than this shares is likely to come from a lesson, a hint or a lecture.
COMMON_SHARE = 0.1
COMMON_COUNT = 5
# If this share of a student's runs is in another work, common runs count too, and half as many
# runs are enough.
NEARLY_ALL = 0.7


class Rule(NamedTuple):
    """Work of this ``kind`` is flagged if it shares ``fewest_runs`` runs of ``run_length``."""

    kind: str
    run_length: int
    fewest_runs: int


# Honest answers to one question often differ only in their names, so renamed code must match in
# several answers. With the names as they were typed, one long answer is enough.
RENAMED_CODE = Rule("code", run_length=20, fewest_runs=230)
EXACT_CODE = Rule("code", run_length=30, fewest_runs=80)
PROSE = Rule("prose", run_length=6, fewest_runs=30)

Marked = list[tuple[str, bool]]  # a text in pieces, each with whether the other work has it too


class Likeness(NamedTuple):
    """One submission's closeness to the master or to the ``other`` student who is closest."""

    submission: Submission
    kind: str
    other: str
    more: int  # how many more students it is close to
    share: float  # of its tokens, those that are in a shared run
    left: list[Marked]
    right: list[Marked]

    @property
    def note(self) -> str:
        others = f" and of {self.more} more" if self.more else ""
        return f"{self.share:.0%} of its {self.kind} is like that of {self.other}{others}"


def find_likenesses(master: Master, submissions: list[Submission]) -> list[Likeness]:
    """Return the flags for a class: for each submission, at most one for code and one for prose."""
    authors = [Submission(THE_MASTER, "", master.notebook.cells), *submissions]
    found: dict[tuple[str, str], Likeness] = {}
    for rule, works in works_by_rule(master, authors).items():
        for likeness in _flag(authors, works, rule):
            found.setdefault((likeness.submission.file, likeness.kind), likeness)
    order = {submission.file: place for place, submission in enumerate(submissions)}
    return sorted(found.values(), key=lambda likeness: order[likeness.submission.file])


def works_by_rule(master: Master, authors: list[Submission]) -> dict[Rule, list[Work]]:
    """Return each author's work in the form that each rule compares."""
    given = given_lines(master)
    code = [own_code(author.cells, given) for author in authors]
    return {
        RENAMED_CODE: code,
        EXACT_CODE: [as_typed(work) for work in code],
        PROSE: [own_prose(master, author.cells) for author in authors],
    }


def shared_runs(works: list[Work], rule: Rule) -> np.ndarray:
    """Return how many runs of work i count as shared with work j. Work 0 is the master's."""
    runs = [_own_runs(work, rule) for work in works]
    if not any(runs):
        return np.zeros((len(works), len(works)))
    has_run = CountVectorizer(analyzer=list).fit_transform(runs)
    holders = np.asarray(has_run.sum(axis=0)).ravel()
    has_rare_run = has_run[:, holders <= max(COMMON_COUNT, COMMON_SHARE * len(works))]
    shared = (has_run @ has_run.T).toarray()
    shared_rare = (has_rare_run @ has_rare_run.T).toarray()
    counts_in_full = shared >= NEARLY_ALL * shared.diagonal()[:, None]
    counts_in_full[:, 0] = True  # many students may copy the master, and that excuses none
    return np.where(counts_in_full, shared, shared_rare)


def _flag(authors: list[Submission], works: list[Work], rule: Rule) -> list[Likeness]:
    shared = shared_runs(works, rule)
    found = []
    for i, author in enumerate(authors[1:], 1):
        is_nearly_all = shared[i] >= NEARLY_ALL * shared[i, i]
        needed = np.where(is_nearly_all, rule.fewest_runs / 2, rule.fewest_runs)
        close = np.flatnonzero(shared[i] >= needed)
        # A student's other attempts are not someone else's work.
        others = [j for j in close if authors[j].student.casefold() != author.student.casefold()]
        if not others:
            continue
        closest = 0 if 0 in others else max(others, key=shared[i].__getitem__)
        in_both = _own_runs(works[i], rule) & _own_runs(works[closest], rule)
        own_places = _places_in(in_both, works[i], rule)
        likeness = Likeness(
            submission=author,
            kind=rule.kind,
            other=authors[closest].student,
            more=len(others) - 1,
            share=len(own_places) / len(works[i].tokens),
            left=_mark(works[i], own_places),
            right=_mark(works[closest], _places_in(in_both, works[closest], rule)),
        )
        found.append(likeness)
    return found


def _runs(forms: list[str], length: int) -> list[str]:
    """Return the run that starts at each place, as far as there are tokens enough."""
    return [" ".join(forms[start : start + length]) for start in range(len(forms) - length + 1)]


def _own_runs(work: Work, rule: Rule) -> set[str]:
    forms = [token.form for token in work.tokens]
    return set(_runs(forms, rule.run_length)) - set(_runs(work.quotable, rule.run_length))


def _places_in(runs: set[str], work: Work, rule: Rule) -> set[int]:
    """Return the places of the work's tokens that are part of one of these runs."""
    forms = [token.form for token in work.tokens]
    places: set[int] = set()
    for start, run in enumerate(_runs(forms, rule.run_length)):
        if run in runs:
            places.update(range(start, start + rule.run_length))
    return places


def _mark(work: Work, places: set[int]) -> list[Marked]:
    """Return each text that has a token at one of these places, with those stretches marked."""
    pieces: dict[int, Marked] = {}
    ends: dict[int, int] = {}
    stretches = groupby(enumerate(work.tokens), lambda pair: (pair[1].text, pair[0] in places))
    for (index, is_shared), stretch in stretches:
        if is_shared:
            tokens = [token for _, token in stretch]
            text = work.texts[index]
            before = text[ends.get(index, 0) : tokens[0].start]
            shared = text[tokens[0].start : tokens[-1].end]
            pieces.setdefault(index, []).extend([(before, False), (shared, True)])
            ends[index] = tokens[-1].end
    return [[*pieces[index], (work.texts[index][ends[index] :], False)] for index in pieces]

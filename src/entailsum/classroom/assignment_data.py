"""The assignments' data. A seed picks it, and the same seed gives the same data everywhere.

The news is invented, and model-written: the JSON file has several wordings of each fact, with
blanks that the seed fills. Sentences come already split, so no answer depends on a splitter.
"""

import json
from importlib.resources import files
from itertools import cycle, islice
from typing import NamedTuple

from numpy.random import RandomState  # numpy promises never to change its stream

from entailsum.corpora.acl import all_papers, aspect_summaries
from entailsum.corpora.corpus import untokenize

WORDINGS = json.loads(files(__package__).joinpath("assignment_data.json").read_bytes())
OMITTED = 0.3  # the chance that one report fewer states a fact
FACTS_PER_STORY = 100  # story 2 has the facts 200, 201, and so on
PAPER_SENTENCES = range(25, 51)
PREMISE = "{a} {verb} {b} {when}."


class News(NamedTuple):
    """Sentence i is in report ``document[i]``, and states ``fact[i]`` of ``story[i]``."""

    sentences: list[str]
    document: list[int]
    fact: list[int]
    story: list[int]


class Pair(NamedTuple):
    """A text, and a hypothesis that was made from it in the way that ``kind`` names."""

    text: str
    hypothesis: str
    entailed: bool
    kind: str


class Paper(NamedTuple):
    """An ACLSum paper's abstract, introduction and conclusion, and its human summary."""

    title: str
    sentences: list[str]
    reference: str


class _Told(NamedTuple):
    """One report's sentence for one fact. Sorting these puts each report in a random order."""

    report: int
    place: float
    text: str
    story: int
    fact: int


def news(seed: int, *, stories: int = 1, reports: int = 4) -> News:
    """Return several reports on the same stories. An important fact is in more of them."""
    rng = RandomState(seed)
    told = []
    for story in rng.permutation(len(WORDINGS["stories"]))[:stories].tolist():
        blanks = {name: str(rng.choice(values)) for name, values in WORDINGS["blanks"].items()}
        for fact, wordings in enumerate(WORDINGS["stories"][story], FACTS_PER_STORY * story):
            count = min(len(wordings), reports)
            if rng.rand() < OMITTED:
                count -= 1
            tellers = rng.permutation(reports).tolist()[:count]
            for report, wording in zip(tellers, rng.permutation(wordings), strict=False):
                text = str(wording).format(**blanks)
                told.append(_Told(report, rng.rand(), text, story, fact))
    told.sort()
    return News(
        sentences=[each.text for each in told],
        document=[each.report for each in told],
        fact=[each.fact for each in told],
        story=[each.story for each in told],
    )


def pairs(seed: int, count: int = 60) -> list[Pair]:
    """Return pairs of sentences, taking each kind of pair in turn."""
    rng = RandomState(seed)
    found = []
    for kind in islice(cycle(WORDINGS["pairs"]), count):
        blanks = dict(zip("abc", rng.permutation(WORDINGS["people"]), strict=False))
        blanks |= zip(("when", "other_time"), rng.permutation(WORDINGS["times"]), strict=False)
        blanks |= zip(("verb", "synonym"), rng.permutation(WORDINGS["verbs"])[0], strict=True)
        entailed, wording = WORDINGS["pairs"][kind]
        found.append(Pair(_sentence(PREMISE, blanks), _sentence(wording, blanks), entailed, kind))
    return found


def papers(seed: int, count: int) -> list[Paper]:
    """Return real papers of 25 to 50 sentences. A larger ``count`` only adds more at the end."""
    fit = [paper for paper in all_papers() if len(paper.get_all_sentences()) in PAPER_SENTENCES]
    if not 0 < count <= len(fit):
        raise ValueError(f"count must be from 1 to {len(fit)}, not {count}")
    chosen = []
    for index in RandomState(seed).permutation(len(fit))[:count]:
        paper = fit[index]
        sentences = [untokenize(sentence) for sentence in paper.get_all_sentences()]
        chosen.append(Paper(paper.title, sentences, " ".join(aspect_summaries(paper))))
    return chosen


def _sentence(wording: str, blanks: dict[str, str]) -> str:
    text = wording.format(**blanks)
    return text[0].upper() + text[1:]

"""``sections=True``: a short summary under each main heading, all within one cap.

The method ranks the whole text once, so that sentences of different sections can be compared.
The sections then take turns, starting with the one that holds the best sentence.
"""

import re
from collections import deque
from dataclasses import dataclass, field, replace
from itertools import groupby

from entailsum.budget import DEFAULT_WORDS, Budget, Ranking, best_first, fill
from entailsum.pool import Pool
from entailsum.prose.wordlists import any_word
from entailsum.summary import Summary, assemble
from entailsum.support.messages import plural, some_of
from entailsum.words import count_words

TRIES = 3  # how many of its best passages a section tries in its first turn, until one fits
BACK_MATTER = re.compile(rf"(?i)[\W\d]*{any_word('back_matter')}")  # as in: 9. Appendix B
APPARATUS_NAME = any_word("apparatus", "reference_headings", "footnote_headings", "notice_headings")
APPARATUS = re.compile(rf"(?i)[\W\d]*{APPARATUS_NAME}\W*")  # as in: 7 References:
OUTSIDE_BODY = {"footnote", "front"}  # a sentence with these doubts cannot stand for a section
NO_HEADINGS = "The text has no headings that divide it, so it was summarized as a whole."
NO_ROOM = "No heading and sentence fit in the cap, so the text was summarized as a whole."


@dataclass
class Section:
    """The sentences from one main heading to the next, and the passages that it has to offer.

    A passage is a sentence together with any that it needs. The best one is first.
    """

    heading: str
    rows: range
    passages: deque[list[int]] = field(default_factory=deque)
    is_printed: bool = False

    @property
    def is_back_matter(self) -> bool:
        return bool(BACK_MATTER.match(self.heading))

    def heading_cost(self, budget: Budget) -> int:
        """Return what the heading still has to be paid: its words, under a cap on words."""
        return count_words(self.heading) if budget.words and not self.is_printed else 0


def by_sections(ranking: Ranking, pool: Pool, budget: Budget, method: str, grow: bool) -> Summary:
    """Return the summary by sections; or an ordinary one, with a note, if there can be none.

    With ``grow``, the user gave no cap, so it is raised until every section has a sentence.
    """
    sections = main_sections(pool)
    offering = offer_passages(sections, ranking, pool)
    dividing = sections if ranking.selective else offering  # a query may match only one section
    if len({section.heading for section in dividing}) < 2:
        return assemble(replace(ranking, notes=[*ranking.notes, NO_HEADINGS]), pool, budget, method)

    if grow:
        budget = Budget(words=max(DEFAULT_WORDS, words_for_one_turn(offering, pool)))
    headings = sum(section.heading_cost(budget) for section in sections)
    if budget.costs(pool).sum() + headings <= budget.limit and not ranking.selective:
        chosen = fill(range(len(pool)), pool, budget)  # the whole text fits
        left_out = []
    else:
        chosen = take_turns(offering, pool, budget)
        left_out = [section for section in sections if section.passages and not section.is_printed]
    if not chosen:
        return assemble(replace(ranking, notes=[*ranking.notes, NO_ROOM]), pool, budget, method)

    notes = list(ranking.notes)
    if left_out:
        names = some_of([section.heading or "the opening" for section in left_out], "; ")
        notes.append(f"The cap left no room for {plural(len(left_out), 'section')}: {names}.")
    summary = assemble(Ranking(chosen, ranking.scores, notes, final=True), pool, Budget(), method)
    return replace(summary, by_section=True)


def main_sections(pool: Pool) -> list[Section]:
    """Return the main sections in order. A heading that recurs starts a new section each time."""
    sections = []
    runs = groupby(range(len(pool)), key=lambda i: (pool.document[i], pool.main_section(i)))
    for (_, heading), run in runs:
        rows = list(run)
        sections.append(Section(heading, range(rows[0], rows[-1] + 1)))
    return sections


def offer_passages(sections: list[Section], ranking: Ranking, pool: Pool) -> list[Section]:
    """Give each section its passages, and return those that have any.

    The section with the best passage comes first. An appendix comes last, whatever it holds.
    """
    section_of = [section for section in sections for _ in section.rows]
    offering = []
    for passage in ranked_passages(ranking, pool):
        section = section_of[passage[0]]
        if not ranking.selective and not is_worth_offering(passage, section, pool):
            continue
        if all(j in section.rows for j in passage):
            if not section.passages:
                offering.append(section)
            section.passages.append(passage)
    return sorted(offering, key=lambda section: section.is_back_matter)


def is_worth_offering(passage: list[int], section: Section, pool: Pool) -> bool:
    """Return False for references and the like, and for a doubtful passage that is not needed."""
    if APPARATUS.fullmatch(section.heading):
        return False
    if pool.preferred[passage].any():
        return True
    is_outside_body = any(pool.doubts[i] & OUTSIDE_BODY for i in passage)
    return not section.passages and not is_outside_body


def ranked_passages(ranking: Ranking, pool: Pool) -> list[list[int]]:
    """Return every passage that may be printed: the best first, and the doubtful ones last."""
    passage = ranking.passage or (lambda i: [i])
    by_score = best_first(ranking.scores)
    if ranking.selective:
        relevant = {i for i in ranking.order if ranking.scores[i] > 0}
        passages = [passage(i) or [i] for i in by_score if i in relevant]
    else:
        usable = Budget().candidates(pool) & pool.own_prose
        own_order = [] if ranking.final else ranking.order  # a final order is not best first
        order = sorted(dict.fromkeys([*own_order, *by_score]), key=pool.doubtful.item)
        passages = [passage(i) or under_heading(i, pool) for i in order if usable[i]]
    return [pool.with_lead_ins(rows) for rows in passages if rows]


def under_heading(i: int, pool: Pool) -> list[int]:
    """Offer a sentence alone if it opens a main section, since its heading is then its context."""
    opens_section = i == 0 or pool.main_section(i) != pool.main_section(i - 1)
    return [i] if opens_section else []


def words_for_one_turn(sections: list[Section], pool: Pool) -> int:
    """Return how many words it takes to print every heading with its best passage."""
    headings = sum(count_words(section.heading) for section in sections)
    return headings + sum(int(pool.lengths[section.passages[0]].sum()) for section in sections)


def take_turns(sections: list[Section], pool: Pool, budget: Budget) -> list[int]:
    """Let each section in turn add its best passage that fits, until none of them can.

    An appendix has no turn once another section has been left out.
    """
    costs = budget.costs(pool)
    room = budget.limit
    chosen: set[int] = set()
    waiting = deque(sections)
    is_body_whole = True
    while waiting:
        section = waiting.popleft()
        if section.is_back_matter and not is_body_whole:
            continue
        tries = 1 if section.is_printed else TRIES  # a weak sentence should not just fill a gap
        for place in range(min(tries, len(section.passages))):
            new = [i for i in section.passages[place] if i not in chosen]
            cost = section.heading_cost(budget) + costs[new].sum()
            if cost <= room:
                chosen.update(new)
                room -= cost
                section.is_printed = True
                del section.passages[place]
                waiting.append(section)
                break
        if not section.is_printed and not section.is_back_matter:
            is_body_whole = False
    return sorted(chosen)

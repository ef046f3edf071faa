"""The passage that the model reads for a claim: the best matches, in the source's own order."""

import re
from collections.abc import Iterable

from entailsum.prose.punctuation import COLONS, is_closed
from entailsum.prose.wordlists import any_word
from entailsum.verification.evidence import Source
from entailsum.verification.report import labelled
from entailsum.words import tokenize

MOST_EVIDENCE = 3  # entries shown for each claim
MOST_MATCHES = 6  # entries read because of the claim's words; the rest are their neighbours
MOST_WORDS = 240  # in a passage
FEWEST_WORDS = 80  # that a passage may have, however short the source is
SHARE_OF_SOURCE = 0.25  # in a short source, to read more than this is slower and no more accurate
SHORT_LEAD_IN = 8  # words; a lead-in of no more is repeated before each of its items
OPENING_PRONOUN = re.compile(rf"\W*(?:\w+\W+){{0,2}}{any_word('pronouns')}", re.IGNORECASE)


def find_evidence(source: Source, query: str) -> list[int]:
    """Return the few entries that together best cover a claim, best first.

    Spare places go to the answer to a question, and to what a pronoun refers to.
    """
    chosen = source.search.cover(query, MOST_EVIDENCE)
    spare = []
    for i in chosen:
        if source.entries[i].text.endswith("?"):
            spare += source.neighbour(i, 1)
        if OPENING_PRONOUN.match(source.entries[i].text):
            spare += source.neighbour(i, -1)
    return list(dict.fromkeys(chosen + spare))[:MOST_EVIDENCE]


def following(source: Source, i: int) -> list[int]:
    """Return the entry that could take entry i back, as "None of this is true." does.

    It is the next one in the section, or for an item of a list, the first after the list.
    """
    after = source.neighbour(i, 1)
    if source.entries[i].block.kind == "list item":
        while after and source.entries[after[0]].block.kind == "list item":
            after = source.neighbour(after[0], 1)
    return [j for j in after if source.entries[j].block.kind != "heading"]


def is_frame(source: Source, i: int) -> bool:
    """Return True for a header, a greeting or a signature, which only confuses who said what."""
    block = source.entries[i].block
    return block.kind == "boilerplate" or "signature" in block.doubts


def widen(source: Source, query: str, evidence: list[int]) -> list[int]:
    """Add what fits of the best entry's neighbours, the next matches, and their neighbours."""
    if not evidence:
        return []
    matches = source.search.best(query)[:MOST_MATCHES]
    candidates = following(source, evidence[0]) + source.neighbour(evidence[0], -1) + matches
    for i in evidence + matches:
        candidates += source.neighbour(i, 1) + source.neighbour(i, -1)
    room = min(max(SHARE_OF_SOURCE * source.words, FEWEST_WORDS), MOST_WORDS)
    is_about_older_mail = any(source.evidence[i].quoted for i in evidence)
    chosen = list(evidence)
    for i in dict.fromkeys(candidates):
        is_outdated = source.evidence[i].quoted and not is_about_older_mail
        if i in chosen or is_outdated or is_frame(source, i):
            continue
        if len(tokenize(as_text(source, [*chosen, i]))) <= room:
            chosen.append(i)
    return chosen


def newer_mail(source: Source, query: str, old: int) -> list[int]:
    """Return the best matches among the messages that answer the quoted entry ``old``.

    These are the reply itself, and any other people's messages that it quotes above this one.
    """
    writer = source.evidence[old].speaker
    newer = [
        i
        for i in source.search.best(query)
        if source.entries[i].document == source.entries[old].document
        and source.entries[i].sentence is not None
        and not is_frame(source, i)
        and (not source.evidence[i].quoted or (i < old and source.evidence[i].speaker != writer))
    ]
    return newer[:MOST_EVIDENCE]


def as_text(source: Source, entries: Iterable[int]) -> str:
    """Write the entries out in order, with their titles, headings, lead-ins and speakers."""
    chosen = set(entries)
    # A lead-in or a heading is written before what stands under it, so it is not written twice.
    chosen -= {j for i in chosen for j in source.lead_ins[i]}
    chosen -= {i for i in chosen if source.entries[i].block.kind == "heading" and i + 1 in chosen}
    parts = []
    previous = None
    for i in sorted(chosen):
        document = source.entries[i].document
        if previous is None or source.entries[previous].document != document:
            parts.append(_closed(source.titles[document]))
            previous = None
        parts.append(_in_context(source, i, previous))
        previous = i
    return " ".join(filter(None, parts))


def _in_context(source: Source, i: int, previous: int | None) -> str:
    """Write one entry, after whatever context the entry written before it has not given."""
    entry = source.entries[i]
    evidence = source.evidence[i]
    title = source.titles[entry.document]
    if entry.block.kind == "heading":
        return "" if entry.text == title else _closed(entry.text)
    text = _closed(entry.text)
    has_new_lead_in = previous is None or source.evidence[previous].lead_in != evidence.lead_in
    if has_new_lead_in or len(evidence.lead_in.split()) <= SHORT_LEAD_IN:
        text = labelled(evidence.lead_in, text)
    text = labelled(evidence.speaker, text)
    heading = entry.block.section.rstrip("".join(COLONS))
    is_bare_item = entry.block.kind == "list item" and not evidence.lead_in
    is_repeated = is_bare_item and len(heading.split()) <= SHORT_LEAD_IN
    is_new = previous is None or source.entries[previous].block.section != entry.block.section
    if (is_new or is_repeated) and heading != title and not evidence.lead_in.startswith(heading):
        text = labelled(heading, text)
    return text


def _closed(text: str) -> str:
    return text if not text or is_closed(text) or text.endswith((";", ",")) else f"{text}."

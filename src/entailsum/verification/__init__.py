"""``verify``: check each claim of any summary against its source, by entailment.

The steps are in order in ``summaries`` and ``claims`` (what is claimed), ``evidence`` and
``passages`` (what the source says), ``cases`` (names, numbers and copies), ``judges`` (the
models) and ``verdicts``.
"""

from collections import defaultdict
from dataclasses import replace

from entailsum.api import summarize
from entailsum.beyond.networks import LARGE_CHECKER
from entailsum.documents import Sources
from entailsum.languages import Language, as_language
from entailsum.summary import Summary
from entailsum.verification.cases import Case, prepare
from entailsum.verification.claims import Outline
from entailsum.verification.copies import Copies, is_whole_copy
from entailsum.verification.evidence import Source
from entailsum.verification.judges import Entailment, Judge, Judges, choose_judges
from entailsum.verification.language import language_of
from entailsum.verification.report import NOT_FOUND, SUPPORTED, Claim, Evidence, Report
from entailsum.verification.summaries import read_summary, summary_blocks
from entailsum.verification.verdicts import RELATED, by_judge, by_words

__all__ = ["MODEL", "Claim", "Evidence", "Report", "verify"]

MODEL = LARGE_CHECKER
MAIN_SENTENCES = 5  # the length of the summary that report.omitted is taken from
CAUTION = "This report shows where to look, and proves nothing: any verdict can be wrong."


class NoClaimError(ValueError):
    """The summary is empty, or has only labels and remarks."""


def verify(
    summary_text: Sources,
    documents: Sources,
    *,
    entailment: Entailment = "nli",
    encoding: str | None = None,
    language: Language | str | None = None,
) -> Report:
    """Check each claim of a summary against its source.

    Args:
        summary_text: the summary: a text, which may be in Markdown, or the ``Path`` of a file.
        documents: the source, as for ``summarize``.
        entailment: ``"nli"`` for the default model of the text's language; an ``NLI`` with a model
            of your own; a function that takes a list of (passage, claim) pairs and returns the
            probability that each claim is supported; or ``"lexical"`` for no model.
        encoding: of text files, if not UTF-8.
        language: of the source. Without it, the language is guessed.
    """
    named_language = as_language(language).code
    judges = choose_judges(entailment, named_language)
    main = summarize(documents, sentences=MAIN_SENTENCES, language=language, encoding=encoding)
    source = Source(main.pool, named_language)
    summaries = read_summary(summary_text, encoding)
    blocks = [summary_blocks(summary) for summary in summaries]
    text = "\n".join(block.text for own in blocks for block in own)

    outline = Outline(language_of(text, expected=source.code))
    for own in blocks:
        outline.add_blocks(own)
    if not outline.statements:
        raise NoClaimError("the summary has no claim to check: give at least one sentence")

    copies = Copies(source)
    cases = [prepare(s, source, copies, outline.language) for s in outline.statements]
    if all(is_whole_copy(summary, source.documents) for summary in summaries):
        cases = [replace(case, missing=[], is_plain_copy=True) for case in cases]
        judges = Judges(None, None)
    claims, used = _judge_all(cases, source, judges, outline.language)

    notes = [note for document in (*summaries, *source.documents) for note in document.notes]
    return Report(
        score=min(claim.score for claim in claims),
        supported=all(claim.verdict == SUPPORTED for claim in claims),
        claims=claims,
        omitted=_omitted(main, claims, source, text),
        notes=[*notes, CAUTION],
        unchecked=outline.unchecked,
        models=[judge.record() for judge in used],
        lines=outline.lines,
    )


def _judge_all(
    cases: list[Case], source: Source, judges: Judges, language: str
) -> tuple[list[Claim], list[Judge]]:
    """Return the verdicts in order, and the judges that were asked. Each judge is asked once."""
    claims = [by_words(case, source) for case in cases]
    numbers_of_judge = defaultdict(list)
    for number, case in enumerate(cases):
        cited = [source.codes[source.entries[i].document] for i in case.reading.shown]
        judge = judges.for_languages([language, *cited])
        if judge and cited and judge.can_read(case.hypothesis):
            numbers_of_judge[judge].append(number)
    for judge, numbers in numbers_of_judge.items():
        verdicts = by_judge([cases[number] for number in numbers], source, judge)
        for number, claim in zip(numbers, verdicts, strict=True):
            claims[number] = claim
    return claims, list(numbers_of_judge)


def _omitted(main: Summary, claims: list[Claim], source: Source, summary: str) -> list[Evidence]:
    """Return the source's main sentences that decide no claim and share little with the summary."""
    used = {e.text for claim in claims if claim.verdict != NOT_FOUND for e in claim.evidence}
    chosen = set(main.chosen)
    return [
        source.evidence[i]
        for i, entry in enumerate(source.entries)
        if entry.sentence in chosen
        and entry.text not in used
        and source.overlap(entry.text, summary) < RELATED
    ]

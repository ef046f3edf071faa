"""From a model's probabilities to a verdict and a score. docs/how/checker.md gives the reasons."""

from entailsum.verification.cases import Case, Reading
from entailsum.verification.evidence import Source
from entailsum.verification.judges import LIKELY, Judge
from entailsum.verification.report import CONTRADICTED, NOT_FOUND, SUPPORTED, Claim

RELATED = 0.25  # the least overlap of two texts about the same fact
COPY_THRESHOLD = 0.03  # a copy fails only if the model is all but sure that its context undoes it
OVERLAP_WEIGHT = 0.25  # in the score; the rest is the model's probability
MISSING_FACTOR = 0.7  # on the score of a claim with a name or number that the source lacks


def by_words(case: Case, source: Source) -> Claim:
    """Judge a claim that no model reads. Shared words cannot see a "not", so only a copy passes."""
    if case.is_plain_copy:
        return _claim(case, case.reading, source, 1.0, SUPPORTED, "words")
    is_doubted = case.is_unfounded or case.is_copy
    score = case.reading.overlap * (MISSING_FACTOR if is_doubted else 1)
    return _claim(case, case.reading, source, score, NOT_FOUND, "words")


def by_judge(cases: list[Case], source: Source, judge: Judge) -> list[Claim]:
    """Have the judge read all the claims in one call, and return the verdict on each."""
    pairs = [
        (reading.passage, case.hypothesis)
        for case in cases
        for reading in (case.reading, case.newer)
        if reading
    ]
    answers = iter(judge.read(pairs).tolist())
    claims = []
    for case in cases:
        reading = case.reading
        entailed, contradicted = next(answers)
        if case.newer:  # a reply has the last word, unless it is silent on the matter
            confirmed, denied = next(answers)
            if confirmed > judge.threshold or denied > LIKELY:
                reading = case.newer
                entailed = confirmed
                contradicted = denied
        verdict = _verdict(case, reading, entailed, contradicted, judge.threshold)
        score = _score(case, reading, entailed, contradicted)
        if case.is_copy and verdict == SUPPORTED:
            score = 1.0
        claims.append(_claim(case, reading, source, score, verdict, "model"))
    return claims


def _verdict(
    case: Case, reading: Reading, entailed: float, contradicted: float, threshold: float
) -> str:
    if entailed > (COPY_THRESHOLD if case.is_plain_copy else threshold) and not case.is_unfounded:
        return SUPPORTED
    # Models also see a contradiction in unrelated text, and in a sum that they cannot do.
    is_credible = reading.overlap >= RELATED and not case.may_be_calculated
    return CONTRADICTED if contradicted > LIKELY and is_credible else NOT_FOUND


def _score(case: Case, reading: Reading, entailed: float, contradicted: float) -> float:
    support = (1 - OVERLAP_WEIGHT) * entailed + OVERLAP_WEIGHT * reading.overlap
    return (1 - contradicted) * support * (MISSING_FACTOR if case.is_unfounded else 1)


def _claim(
    case: Case, reading: Reading, source: Source, score: float, verdict: str, checked_by: str
) -> Claim:
    evidence = [source.evidence[i] for i in reading.shown]
    statement = case.statement
    return Claim(
        statement.text, score, verdict, evidence, case.missing, checked_by, statement.label
    )

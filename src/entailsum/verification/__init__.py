"""``verify``: check each sentence of any summary against its source, by entailment."""

from dataclasses import asdict, dataclass
from typing import Any

from entailsum.api import summarize
from entailsum.beyond.meaning import NLI
from entailsum.display import render
from entailsum.documents import Sources, as_documents
from entailsum.languages import Language, as_language
from entailsum.support.checks import check_choice
from entailsum.verification.claims import missing, split_claims
from entailsum.verification.evidence import Evidence, Source, wording

MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MAIN_SENTENCES = 5  # the length of the summary that report.omitted is taken from
RELATED = 0.25  # the least overlap of two texts about the same fact
MISSING_FACTOR = 0.7  # on the score of a claim with a name or number that the source lacks
CAUTION = "This report shows where to look, and proves nothing: any verdict can be wrong."


@dataclass(frozen=True)
class Claim:
    """A sentence of the summary. Its ``verdict`` is supported, contradicted or not found."""

    text: str
    score: float
    verdict: str
    evidence: list[Evidence]
    missing: list[str]
    checked_by: str  # "model", or "words" if it is a copy or no model could read it


@dataclass(frozen=True)
class Report:
    """The lowest of the claims' scores, whether all are supported, and what the summary omits."""

    score: float
    supported: bool
    claims: list[Claim]
    omitted: list[Evidence]
    notes: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __repr__(self) -> str:
        return render("verify.txt", report=self).strip()

    def _repr_html_(self) -> str:
        return render("verify.html", report=self)


def verify(
    summary_text: str,
    documents: Sources,
    *,
    entailment: str | NLI = "nli",
    encoding: str | None = None,
    language: Language | str | None = None,
) -> Report:
    """Check each sentence of a summary against ``documents``, which are as for ``summarize``.

    ``entailment`` is ``"nli"``, an ``NLI`` with a model of your own, or ``"lexical"`` for no model.
    A model reads only English, unless it is your own and ``language`` names another.
    """
    if not isinstance(entailment, NLI):
        check_choice("entailment", entailment, ("nli", "lexical"))
    main = summarize(documents, sentences=MAIN_SENTENCES, language=language, encoding=encoding)
    summary = "\n\n".join(document.text for document in as_documents(summary_text, encoding))
    texts = split_claims(summary, main.pool.language.code or "en")
    if not texts:
        raise ValueError("the summary has no claim to check: give at least one sentence")
    model = NLI(MODEL) if entailment == "nli" else entailment
    if isinstance(model, NLI):
        model.probabilities([])  # a model that cannot be loaded is an error, whatever the claims
    source = Source(main.pool)
    claims = [check(text, source, model, as_language(language).code) for text in texts]
    used = {s.text for claim in claims if claim.verdict != "not found" for s in claim.evidence}
    unused = [sentence for sentence in main.sentences if sentence.text not in used]
    left_out = [s for s in unused if source.overlap(s.text, summary) < RELATED]
    omitted = [Evidence(s.text, main.documents[s.document].name, s.page) for s in left_out]
    supported = all(claim.verdict == "supported" for claim in claims)
    notes = [note for document in main.documents for note in document.notes] + [CAUTION]
    return Report(min(claim.score for claim in claims), supported, claims, omitted, notes)


def check(text: str, source: Source, model: NLI | str, language: str | None) -> Claim:
    """One claim's verdict. docs/verify.md gives the reasons for the score's formula."""
    if copy := source.by_wording.get(wording(text)):
        return Claim(text, 1.0, "supported", [copy], [], "words")
    evidence = source.evidence(text)
    premise = " ".join(map(str, evidence))
    lacking = missing(text, source.known, source.language)
    # The source may spell out an acronym, and a first word may be no name.
    is_wrong = any(not name.isupper() and not text.startswith(f"{name} ") for name in lacking)
    factor = MISSING_FACTOR if is_wrong else 1
    overlap = source.overlap(text, premise)
    if isinstance(model, str) or not model.can_read(premise, text, language):
        return Claim(text, factor * overlap, "not found", evidence, lacking, "words")
    entailed = model.probabilities([(premise, text)]).item()
    contradicted = model.probabilities([(premise, text)], "contradict").item()
    verdict = "supported" if entailed > 0.5 and evidence and not is_wrong else "not found"
    if contradicted > 0.5 and overlap >= RELATED:  # models also see contradiction in unrelated text
        verdict = "contradicted"
    score = factor * (1 - contradicted) * (entailed + 2 * overlap) / 3
    return Claim(text, score, verdict, evidence, lacking, "model")

"""Faithfulness in an experiment: ``verify``'s verdicts on each summary, and who gave them."""

from collections.abc import Sequence
from math import nan
from typing import Any

from entailsum.documents import Document
from entailsum.verification import NoClaimError, verify
from entailsum.verification.judges import Entailment, choose_judges

COLUMNS = ["faithfulness", "supported_share", "claims", "verdicts"]


class Faithfulness:
    """Checks summaries with ``verify``. ``entailment`` is as for ``verify``, or True for "nli"."""

    def __init__(self, entailment: Entailment | bool) -> None:
        self.entailment: Entailment = "nli" if isinstance(entailment, bool) else entailment
        choose_judges(self.entailment)  # so that a bad choice stops the run before it starts

    def cells(
        self, summary: str, documents: Sequence[str | Document], language: str | None = None
    ) -> dict[str, Any]:
        """Return a summary's value for each of ``COLUMNS``.

        They are its score, the share of its claims that are supported, their number, and the
        verdict on each. A summary with no claim has neither a score nor a share.
        """
        sources = [Document(text) if isinstance(text, str) else text for text in documents]
        try:
            report = verify(
                Document(summary), sources, entailment=self.entailment, language=language
            )
        except NoClaimError:
            return {"faithfulness": nan, "supported_share": nan, "claims": 0, "verdicts": []}
        verdicts = [
            {
                "claim": str(claim),
                "verdict": claim.verdict,
                "score": claim.score,
                "evidence": [str(sentence) for sentence in claim.evidence],
            }
            for claim in report.claims
        ]
        return {
            "faithfulness": report.score,
            "supported_share": report.supported_share,
            "claims": len(report.claims),
            "verdicts": verdicts,
        }

    def record(self) -> dict[str, Any]:
        """Return the model's name, revision and number type, and any other languages' model."""
        judges = choose_judges(self.entailment)
        if judges.english is None:
            return {"model": "lexical", "revision": None, "dtype": None}
        record: dict[str, Any] = judges.english.record()
        if judges.other and judges.other != judges.english:
            record["other_languages"] = judges.other.record()
        return record

"""Who reads the claims: an NLI model for their language, a function of the user's, or no one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from entailsum.beyond.meaning import NLI, Embedding
from entailsum.beyond.networks import (
    LARGE_CHECKER,
    MULTILINGUAL_CHECKER,
    REVISIONS,
    best_device,
    check_installed,
    fastest_dtype,
)

Pair = tuple[str, str]  # a passage and a claim
Entailment = str | NLI | Callable[[list[Pair]], Any]

LIKELY = 0.5
THRESHOLDS = {LARGE_CHECKER: 0.9}  # it is so sure of true claims that a slight doubt is telling


@dataclass(frozen=True)
class ModelJudge:
    """An NLI model."""

    model: NLI

    @property
    def threshold(self) -> float:
        """The probability of entailment above which a claim in new words is supported."""
        return THRESHOLDS.get(str(self.model.model), LIKELY)

    def can_read(self, claim: str) -> bool:
        """Return True if the model would see all of the claim."""
        return self.model.reads_whole(claim)

    def read(self, pairs: list[Pair]) -> np.ndarray:
        """Return a row for each pair: the probabilities of entailment and of contradiction."""
        columns = [self.model.probabilities(pairs, label) for label in ("entail", "contradict")]
        return np.column_stack(columns)

    def record(self) -> dict[str, str | None]:
        """Return what one would need to know to get the same verdicts again."""
        name = str(self.model.model)
        dtype = self.model.dtype
        if dtype == "auto":
            dtype = fastest_dtype(self.model.device or best_device())
        # A pinned model's revision is known without a download.
        revision = REVISIONS.get(name) or self.model.network.revision
        return {"model": name, "revision": revision, "dtype": dtype}


@dataclass(frozen=True, eq=False)
class FunctionJudge:
    """A function from a list of (passage, claim) pairs to their probabilities."""

    function: Callable[[list[Pair]], Any]
    threshold: float = LIKELY

    def can_read(self, claim: str) -> bool:
        """Return True, since the function's limits are its own affair."""
        return True

    def read(self, pairs: list[Pair]) -> np.ndarray:
        """Return a row for each pair: the probabilities of entailment and of contradiction."""
        answer = self.function(pairs)
        try:
            rows = np.array(list(answer), dtype=float)
        except (TypeError, ValueError):
            rows = np.array([])
        if rows.shape == (len(pairs),):
            rows = np.column_stack([rows, np.zeros(len(pairs))])
        if rows.shape != (len(pairs), 2) or not np.all((rows >= 0) & (rows <= 1)):
            raise ValueError(
                f"entailment must return a probability from 0 to 1 for each of the {len(pairs)} "
                f"pairs, or two for each (entailment and contradiction), not {answer!r:.100}"
            )
        return rows

    def record(self) -> dict[str, str | None]:
        """Return the function's name, which is all that is known of it."""
        name = getattr(self.function, "__qualname__", type(self.function).__qualname__)
        return {"model": name, "revision": None, "dtype": None}


Judge = ModelJudge | FunctionJudge


@dataclass(frozen=True)
class Judges:
    """The judge of English, and the judge of other languages. None means that there is none."""

    english: Judge | None
    other: Judge | None

    def for_languages(self, languages: Sequence[str]) -> Judge | None:
        """Return the judge of a claim whose own text and evidence are in these languages."""
        return self.english if set(languages) == {"en"} else self.other


def choose_judges(entailment: Entailment, language: str | None = None) -> Judges:
    """Return the judges for ``verify``'s ``entailment``, and the ``language`` if one was named."""
    if isinstance(entailment, NLI):
        judge = ModelJudge(replace(entailment, dtype=entailment.dtype or "auto"))
        judge.read([])  # a model that cannot be loaded is an error, whatever the claims are
        # Naming a language with a model of one's own says that the model knows it.
        is_vouched_for = language not in (None, "en") and not entailment.knows_only_english
        is_multilingual = entailment.model == MULTILINGUAL_CHECKER or is_vouched_for
        return Judges(judge, judge if is_multilingual else None)
    if callable(entailment) and not isinstance(entailment, Embedding):
        function = FunctionJudge(entailment)
        return Judges(function, function)
    if entailment == "nli":
        check_installed()
        names = (LARGE_CHECKER, MULTILINGUAL_CHECKER)
        return Judges(*(ModelJudge(NLI(name, dtype="auto")) for name in names))
    if entailment == "lexical":
        return Judges(None, None)
    raise ValueError(
        "entailment must be one of nli, lexical, an NLI, or a function of (passage, claim) pairs, "
        f"not {entailment!r}"
    )

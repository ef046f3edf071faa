"""``summarize``: read, split, rank, and fill the cap."""

from typing import Any

from entailsum.budget import Budget, word_cap
from entailsum.documents import Sources
from entailsum.languages import Language
from entailsum.methods import METHODS
from entailsum.pool import pool_sentences
from entailsum.sections import summarize_sections
from entailsum.summary import Summary, assemble
from entailsum.support.checks import check_choice

DEFAULT_WORDS = 100


def summarize(
    documents: Sources,
    method: str = "coverage",
    *,
    words: int | str | None = None,
    sentences: int | None = None,
    language: Language | str | None = None,
    encoding: str | None = None,
    units: str = "sentences",
    overshoot: bool = False,
    sections: bool = False,
    **options: Any,
) -> Summary:
    """Choose the sentences that best stand for the documents.

    Args:
        documents: a text, a ``Path`` (file or folder), a ``Document``, or a list of them.
        method: a name in ``entailsum.methods.METHODS``.
        words: a hard cap, such as 80 or ``"10%"``; 100 unless ``sentences`` is given.
        sentences: a cap on the number of sentences, instead.
        language: an ISO 639-1 code, or a ``Language`` with parts of your own.
        encoding: of text files, if not UTF-8.
        units: ``"clauses"`` lets parts of long sentences be chosen.
        overshoot: let the last sentence pass the cap, as DUC did.
        sections: give each main heading a short summary, within the one cap.
        options: the method's own, such as ``entailment``, ``clusters`` or ``query``.

    Raises:
        ValueError, OSError: for bad input, with the cause and what would work.
    """
    options = method_options(method, options)
    check_choice("units", units, ("sentences", "clauses"))
    uncapped = method == "wmvc" and options.get("threshold") is not None and not sections
    if words is None and sentences is None and not uncapped:
        words = DEFAULT_WORDS

    pool = pool_sentences(documents, language, encoding)
    _check_size(len(pool), method)
    if words is not None:
        words = word_cap(words, int(pool.lengths.sum()))
    budget = Budget(words, sentences, overshoot)
    if units == "clauses" and not budget.holds_all(pool):
        from entailsum.beyond.clauses import clause_pool

        pool = clause_pool(pool)
    if sections:
        return summarize_sections(pool, budget, method, options)
    return assemble(METHODS[method].rank(pool, budget, **options), pool, budget, method)


def method_options(method: str, options: dict[str, Any]) -> dict[str, Any]:
    """Check that the method exists and has these options, and return those to pass to it."""
    check_choice("method", method, METHODS)
    # Every method matches words, so naming the default scorer is never a mistake.
    options = {k: v for k, v in options.items() if k != "entailment" or str(v) != "lexical"}
    for name in options:
        if name not in METHODS[method].options:
            own = ", ".join(METHODS[method].options) or "none"
            owners = ", ".join(key for key, other in METHODS.items() if name in other.options)
            hint = f"; methods that have it: {owners}" if owners else ""
            raise ValueError(f"method {method!r} has no option {name!r} (its options: {own}){hint}")
    return options


def _check_size(n: int, method: str) -> None:
    if n > (limit := METHODS[method].max_sentences):
        able = next(name for name, other in METHODS.items() if other.max_sentences >= n)
        raise ValueError(
            f"{n:,} sentences are past {method}'s limit of {limit:,}; use method={able!r}"
        )

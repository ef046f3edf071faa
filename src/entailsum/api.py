"""``summarize``: read, split, rank, and fill the cap."""

from dataclasses import replace
from typing import Any

from entailsum.budget import DEFAULT_WORDS, Budget, word_cap
from entailsum.documents import Sources
from entailsum.languages import Language
from entailsum.methods import METHODS
from entailsum.pool import Pool, pool_sentences
from entailsum.sections import by_sections
from entailsum.summary import Summary, assemble
from entailsum.support.checks import check_choice
from entailsum.support.messages import plural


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

    These are the methods, each with its own options:

    - ``coverage``: the key sentences that together say the most. This is the default.
      Options: ``query``, ``solver``, ``time_limit``, ``coherent``, ``tuning``.
    - ``wmvc``: a minimum vertex cover of the entailment graph (Gupta et al., 2014).
      Options: ``entailment``, ``threshold``, ``time_limit``.
    - ``atesc``: the best sentences of each spectral cluster (Gupta et al., 2019).
      Options: ``entailment``, ``clusters``, ``seed``.
    - ``atesc-2step``: ATESC on each document, and then on their summaries.
      Options: ``entailment``, ``clusters``, ``intermediate_words``, ``seed``.
    - ``lead``: the opening, up to the first sentence that does not fit.
    - ``random``: sentences in random order. Options: ``seed``.
    - ``tfidf``: the sentences with the highest sum of tf-idf. Options: ``idf``.
    - ``lexrank``: PageRank on the cosines between sentences.
    - ``ltt``: Logic Text Tiling, which takes the best sentence of each segment.
      Options: ``entailment``, ``threshold``.
    - ``greedy``: the sentences that entail the most. Options: ``entailment``.

    Args:
        documents: a text, a ``Path`` (file or folder), a ``Document``, or a list of them.
        method: one of the names above.
        words: a hard cap, such as 80; or a share of the text, such as ``"10%"``, which always
            allows one whole sentence. It is 100 unless ``sentences`` is given.
        sentences: a cap on the number of sentences, instead.
        language: an ISO 639-1 code, or a ``Language`` with parts of your own.
        encoding: the encoding of text files, if it is not UTF-8.
        units: ``"clauses"`` lets parts of long sentences be chosen.
        overshoot: let the last sentence pass the cap, as DUC did.
        sections: give each main heading a short summary, within the one cap. With no cap, the
            summary is long enough for every section to have a sentence.
        options: the method's own. ``query`` is a question or a topic. ``solver`` is "greedy" or
            "exact". ``entailment`` is "lexical", "embedding", "nli" or a function of your own.
            ``threshold`` is a number from 0 to 1, or "mean". ``time_limit`` is in seconds.

    Raises:
        ValueError, OSError: for bad input, with the cause and what would work.
    """
    options = method_options(method, options)
    check_choice("units", units, ("sentences", "clauses"))
    has_cap = words is not None or sentences is not None
    wants_whole_cover = method == "wmvc" and options.get("threshold") is not None and not sections
    if not has_cap and not wants_whole_cover:
        words = DEFAULT_WORDS

    pool = pool_sentences(documents, language, encoding)
    _check_size(len(pool), method)
    cap = None if words is None else word_cap(words, int(pool.lengths.sum()))
    budget = Budget(cap, sentences, overshoot)
    if isinstance(options.get("query"), str):
        from entailsum.coverage.query import with_matching_rows

        with_rows = with_matching_rows(options["query"], pool)
        pool = pool_sentences(with_rows, language) if with_rows else pool
    if units == "clauses" and not budget.holds_all(pool):
        from entailsum.beyond.clauses import clause_pool

        pool = clause_pool(pool)

    ranking = METHODS[method].rank(pool, budget, **options)
    if sections:
        summary = by_sections(ranking, pool, budget, method, grow=not has_cap)
    else:
        summary = assemble(ranking, pool, budget, method)
    if cap and isinstance(words, str) and summary.is_cut:
        note = f"{words.strip()} of the text is {plural(cap, 'word')}, so one sentence was allowed."
        return _one_sentence(pool, method, options, note)
    return summary


def method_options(method: str, options: dict[str, Any]) -> dict[str, Any]:
    """Check that the method exists and has these options, and return those to pass to it."""
    check_choice("method", method, METHODS)
    options = dict(options)
    if str(options.get("entailment")) == "lexical":
        del options["entailment"]  # every method matches words, so this is never a mistake
    for name in options:
        if name not in METHODS[method].options:
            own = ", ".join(METHODS[method].options) or "none"
            owners = ", ".join(key for key, other in METHODS.items() if name in other.options)
            hint = f"; methods that have it: {owners}" if owners else ""
            raise ValueError(f"method {method!r} has no option {name!r} (its options: {own}){hint}")
    return options


def _one_sentence(pool: Pool, method: str, options: dict[str, Any], note: str) -> Summary:
    budget = Budget(sentences=1)
    summary = assemble(METHODS[method].rank(pool, budget, **options), pool, budget, method)
    return replace(summary, notes=[note, *summary.notes])


def _check_size(n: int, method: str) -> None:
    limit = METHODS[method].max_sentences
    if n > limit:
        able = next(name for name, other in METHODS.items() if other.max_sentences >= n)
        raise ValueError(
            f"{n:,} sentences are past {method}'s limit of {limit:,}; use method={able!r}"
        )

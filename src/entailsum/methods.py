"""The table of methods. To add one, write its function and give it a line here.

A method is ``f(pool, budget, **options) -> Ranking``; its keyword-only parameters are its options.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import Parameter, signature
from pkgutil import resolve_name
from typing import Any

from entailsum.support.checks import MAX_SENTENCES


@dataclass(frozen=True)
class Method:
    """Where a method's function is, as ``module:name``, and the most sentences that it takes.

    The module is imported on first use, so no method waits for another's libraries.
    """

    path: str
    max_sentences: int = MAX_SENTENCES

    @cached_property
    def rank(self) -> Callable[..., Any]:
        return resolve_name(self.path)

    @cached_property
    def options(self) -> dict[str, Any]:
        """Each option, with its default."""
        parameters = signature(self.rank).parameters.values()
        return {p.name: p.default for p in parameters if p.kind is Parameter.KEYWORD_ONLY}


METHODS = {
    "coverage": Method("entailsum.coverage.method:coverage"),
    "wmvc": Method("entailsum.wmvc:wmvc", max_sentences=20_000),
    "atesc": Method("entailsum.atesc:atesc"),
    "atesc-2step": Method("entailsum.atesc:atesc_2step"),
    "lead": Method("entailsum.baselines:lead"),
    "random": Method("entailsum.baselines:random"),
    "tfidf": Method("entailsum.baselines:tfidf"),
    "lexrank": Method("entailsum.baselines:lexrank"),
    "ltt": Method("entailsum.baselines:ltt", max_sentences=20_000),
    "greedy": Method("entailsum.baselines:greedy"),
}

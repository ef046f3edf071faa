"""Scores for summaries, and experiments that compare methods on a corpus."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from entailsum.evaluation.informativeness import informativeness
from entailsum.evaluation.metrics import Score, rouge
from entailsum.evaluation.opening import opening
from entailsum.evaluation.oracle import oracle

if TYPE_CHECKING:
    from entailsum.evaluation.comparison import compare
    from entailsum.evaluation.experiment import evaluate
    from entailsum.evaluation.runs import read_runs
    from entailsum.evaluation.tables import export

__all__ = [
    "Score",
    "compare",
    "evaluate",
    "export",
    "informativeness",
    "opening",
    "oracle",
    "read_runs",
    "rouge",
]

_WITH_PANDAS = {
    "compare": "comparison",
    "evaluate": "experiment",
    "export": "tables",
    "read_runs": "runs",
}


def __getattr__(name: str) -> Any:
    """Import these on first use, so that ``rouge`` does not wait for pandas."""
    if name not in _WITH_PANDAS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_WITH_PANDAS[name]}"), name)

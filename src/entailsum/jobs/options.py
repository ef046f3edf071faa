"""The ``model`` option, which the command and the job have and ``summarize`` does not."""

from typing import Any


def with_model(options: dict[str, Any]) -> dict[str, Any]:
    """Return the options with ``model``, a name or a folder, made part of ``entailment``."""
    options = dict(options)
    model = options.pop("model", None)
    if model is None:
        return options
    if options.get("entailment") not in ("nli", "embedding"):
        raise ValueError(f"model={model!r} needs entailment to be nli or embedding")

    from entailsum.beyond.meaning import named_scorer

    return options | {"entailment": named_scorer(options["entailment"], model)}

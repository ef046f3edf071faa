"""One item of an experiment: each system writes its summary, which is timed and scored."""

import json
import time
from collections.abc import Callable
from dataclasses import asdict, astuple, dataclass
from typing import Any

import numpy as np
import pandas as pd

from entailsum.budget import Budget, word_cap
from entailsum.corpora import Item
from entailsum.documents import Document
from entailsum.evaluation.copying import novel_share, word_pairs
from entailsum.evaluation.faithfulness import COLUMNS as FAITHFULNESS_COLUMNS
from entailsum.evaluation.faithfulness import Faithfulness
from entailsum.evaluation.functions import as_function, call, describe, named
from entailsum.evaluation.informativeness import score_against, source_words
from entailsum.evaluation.metrics import METRICS, first_words, rouge
from entailsum.evaluation.systems import Method, Outputs, Request, System, warm_up
from entailsum.pool import pool_sentences
from entailsum.words import count_words

ROUGE = [f"{m.replace('-', '_')}_{part}" for m in METRICS for part in ("precision", "recall", "f1")]
SEMANTIC = ["informativeness", "brevity", "idf_share"]
OF_REFERENCES = [f"reference_{name}" for name in SEMANTIC]
NUMBERS = [*ROUGE, *SEMANTIC, *OF_REFERENCES, "words", "seconds"]
COLUMNS = ["item", "method", *NUMBERS, "over_cap", "error", "notes", "options", "summary", "corpus"]
COLUMNS += ["novel_bigrams"]  # at the end, where a release may add columns to scores.csv
FAITHFULNESS_SCORES = ["faithfulness", "supported_share"]
Row = dict[str, Any]


@dataclass(frozen=True)
class Protocol:
    """What is the same for every system: ``evaluate``'s settings."""

    words: int | str | None
    sentences: int | None
    duc: bool
    stem: bool
    metrics: dict[str, Callable[..., float]]
    checker: Faithfulness | None

    @property
    def added_scores(self) -> list[str]:
        """The names of the scores that were asked for beside ROUGE."""
        return [*(FAITHFULNESS_SCORES if self.checker else []), *self.metrics]


def as_metrics(metrics: Any, has_checker: bool) -> dict[str, Callable[..., float]]:
    """Return the user's own metrics, by the name of their column."""
    taken = [*COLUMNS, *FAITHFULNESS_COLUMNS] if has_checker else COLUMNS
    functions: dict[str, Callable[..., float]] = {}
    for name, given in named(metrics):
        function = as_function(given)
        name = name or describe(function)
        if name in taken or name in functions:
            raise ValueError(f"the name {name!r} is taken; name your metrics: {{name: function}}")
        functions[name] = function
    return functions


def as_table(rows: list[Row], rules: Protocol) -> pd.DataFrame:
    """Put the rows of ``score_item`` into one table."""
    checked = FAITHFULNESS_COLUMNS if rules.checker else []
    table = pd.DataFrame(rows, columns=[*COLUMNS, *checked, *rules.metrics])
    return table.astype(dict.fromkeys([*NUMBERS, "novel_bigrams", *rules.added_scores], float))


def score_item(
    item: Item, corpus: str, language: str | None, systems: list[System], rules: Protocol
) -> list[Row]:
    """Return a row for each system. Whatever goes wrong spoils one row, and not the run."""
    rows = []
    task = None
    for system in systems:
        options = {key: describe(value) for key, value in system.options_for(item).items()}
        row: Row = {"item": item.id, "method": system.name, "corpus": corpus}
        row |= {"over_cap": False, "error": "", "options": json.dumps(options), "summary": ""}
        notes = list(item.notes)
        try:
            task = task or Task(item, language, rules)
            row |= task.run(system, notes)
            row |= task.measure(row["summary"])
        except Exception as error:
            row["error"] = f"{type(error).__name__}: {error}"
        rows.append(row | {"notes": " ".join(dict.fromkeys(notes))})
    return rows


class Task:
    """One item, with what scoring it needs for every system: its cap and its source's words."""

    def __init__(self, item: Item, language: str | None, rules: Protocol) -> None:
        if not (item.documents and item.references):
            raise ValueError(f"the item has no {'reference' if item.documents else 'document'}")
        self.item = item
        self.language = language
        self.rules = rules
        pool = pool_sentences([Document(text) for text in item.documents], language)
        words = None if rules.words is None else word_cap(rules.words, int(pool.lengths.sum()))
        self.cap = Budget(words, rules.sentences, overshoot=rules.duc)
        self.source = source_words(pool.texts)
        as_printed = map(pool.printed, range(len(pool)))  # each after its speaker's name, if any
        self.source_pairs = set(word_pairs([*item.documents, *as_printed]))
        scores = [astuple(score_against(text, self.source)) for text in item.references]
        self.of_references = dict(zip(OF_REFERENCES, np.mean(scores, axis=0), strict=True))

    def run(self, system: System, notes: list[str]) -> Row:
        """Return a system's summary, and the seconds that it took if it was written here."""
        if isinstance(system, Method):
            warm_up(system.method)
        start = time.perf_counter()
        summary = system.summarize(
            Request(self.item, self.cap, self.language, self.rules.stem, notes)
        )
        if isinstance(system, Outputs):
            return {"summary": summary}
        return {"summary": summary, "seconds": time.perf_counter() - start}

    def measure(self, summary: str) -> Row:
        """Return a summary's length, and the scores of as much of it as the cap allows."""
        words = count_words(summary)
        lines = summary.splitlines()
        if self.cap.words:
            scored = first_words(summary, self.cap.words)
        else:
            scored = "\n".join(lines[: self.cap.sentences])
        length = len(lines) if self.cap.sentences else words

        row: Row = {"words": words, "over_cap": length > self.cap.limit}
        row |= self._rouge(scored) | self.of_references
        row |= zip(SEMANTIC, astuple(score_against(scored, self.source)), strict=True)
        row["novel_bigrams"] = novel_share(scored, self.source_pairs)
        if self.rules.checker:
            row |= self.rules.checker.cells(scored, list(self.item.documents), self.language)
        for name, metric in self.rules.metrics.items():
            extras = {"documents": list(self.item.documents), "query": self.item.query}
            row[name] = float(call(metric, scored, list(self.item.references), **extras))
        return row

    def _rouge(self, summary: str) -> Row:
        cut_at = self.cap.words if self.rules.duc else None
        references = self.item.references
        scores = rouge(summary, references, self.rules.stem, cut_at, language=self.language)
        return {
            f"{metric.replace('-', '_')}_{part}": value
            for metric, score in scores.items()
            for part, value in asdict(score).items()
        }

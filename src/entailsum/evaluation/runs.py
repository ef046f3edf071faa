"""Reading saved runs of any release, and joining runs so that their systems can be compared."""

import json
import os
import warnings
from copy import deepcopy
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from entailsum.evaluation.systems import own_length
from entailsum.methods import METHODS
from entailsum.readers import decode
from entailsum.readers.json_lines import json_objects
from entailsum.support.files import without_formula

FORMAT_VERSION = 3
SHARED_SETTINGS = ("words", "sentences", "protocol", "stem")
TEXT_COLUMNS = ["item", "method", "corpus", "error", "notes", "options"]
KEY = ["corpus", "item", "method"]
Settings = dict[str, Any]


def read_runs(*runs: str | os.PathLike[str] | pd.DataFrame) -> pd.DataFrame:
    """Return one or more runs as one table for ``compare``, with their settings in its ``attrs``.

    Each run is a folder that ``evaluate`` wrote, in any release, or a table that it returned.
    They must have the same cap and protocol. A system that is in several runs with different
    scores gets its run's number after its name, as in "lead (run 2)".
    """
    if not runs:
        raise ValueError("give at least one run: a folder, or a table from evaluate")
    tables = [run if isinstance(run, pd.DataFrame) else _read_folder(Path(run)) for run in runs]
    joined = pd.DataFrame()
    settings: Settings = {}
    for number, table in enumerate(tables, 1):
        run = current_settings(table.attrs)
        if "corpus" not in table and run.get("corpora"):  # format version 1
            table = table.assign(corpus=run["corpora"][0]["name"])
        table, names = _without_clashes(table.astype({"item": str}), joined, number)
        run["methods"] = {names.get(name, name): about for name, about in run["methods"].items()}
        settings = _joined_settings(settings, run) if number > 1 else run
        joined = pd.concat([joined, table], ignore_index=True)
    joined.attrs = settings
    return joined


def current_settings(saved: Settings) -> Settings:
    """Return a run's settings in the current format, whichever release wrote them."""
    run: Settings = {"methods": {}, "metrics": []} | deepcopy(saved)
    if "format" in run or "words" not in run:  # they are current, or were lost
        return run
    only_corpus = run.pop("corpus", None)
    run.setdefault("corpora", [only_corpus])  # version 2 had both
    run.setdefault("sentences", None)
    has_cap = bool(run["words"] or run["sentences"])
    for about in run["methods"].values():
        if about["source"] in METHODS:
            about["length"] = own_length(about["source"], about.get("options", {}), has_cap)
    return run | {"format": FORMAT_VERSION}


def as_one_run(scores: pd.DataFrame) -> pd.DataFrame:
    """Mend a table that was joined with ``pd.concat``, perhaps from runs of different releases."""
    table = scores.reset_index(drop=True).astype({"item": str})
    table["corpus"] = _corpus_of_each_row(table)
    appearance = table.groupby(KEY, sort=False).cumcount()
    if not appearance.any():
        return table
    # The second row for a system and an item is from a second run, and so on.
    joined = pd.DataFrame()
    for number, (_, rows) in enumerate(table.groupby(appearance), 1):
        rows, _ = _without_clashes(rows, joined, number)
        joined = pd.concat([joined, rows])
    return joined.sort_index()


def _read_folder(folder: Path) -> pd.DataFrame:
    folder = folder.expanduser()
    if not (folder / "run.json").is_file():
        raise FileNotFoundError(f"{folder} has no run.json; give the output folder of evaluate")
    types = dict.fromkeys(TEXT_COLUMNS, str)  # an id may be 007, or NA
    scores = pd.read_csv(folder / "scores.csv", dtype=types, keep_default_na=False, na_values="")
    scores = scores.fillna(dict.fromkeys(TEXT_COLUMNS, ""))
    text = decode((folder / "summaries.jsonl").read_bytes(), "summaries.jsonl")
    summaries = pd.DataFrame(found.fields for found in json_objects(text, "summaries.jsonl"))

    key = [column for column in KEY if column in summaries]
    summaries = summaries.astype(dict.fromkeys(key, str))
    for column in key:  # scores.csv has an apostrophe before a name that looks like a formula
        spellings = {without_formula(name): name for name in summaries[column]}
        scores[column] = [spellings.get(name, name) for name in scores[column]]
    scores = scores.merge(summaries, how="left", on=key)
    scores.attrs = json.loads((folder / "run.json").read_bytes())
    return scores


def _corpus_of_each_row(table: pd.DataFrame) -> pd.Series:
    """Give the rows of format version 1, which name no corpus, the corpus that has their items."""
    corpus = table["corpus"] if "corpus" in table else pd.Series(None, table.index, object)
    unnamed = set(table["item"][corpus.isna()])
    if not unnamed:
        return corpus
    groups = table["item"].groupby(corpus)
    names = [name for name, items in groups if not unnamed.isdisjoint(items)]
    if len(names) > 1:
        raise ValueError(
            f"some rows name no corpus, and their items are in {' and '.join(names)}; "
            "give them one with .assign(corpus=...), or join the runs with read_runs"
        )
    return corpus.astype(object).fillna(names[0] if names else "the corpus")


def _without_clashes(
    table: pd.DataFrame, earlier: pd.DataFrame, number: int
) -> tuple[pd.DataFrame, dict[str, str]]:
    """Drop the rows that repeat ``earlier`` ones, and rename a system whose scores differ there.

    Returns the table, and the new name of each system that was renamed.
    """
    if earlier.empty:
        return table, {}
    scores = [name for name in table if name in earlier and name.startswith(("rouge", "words"))]
    both = table[KEY + scores].merge(earlier[KEY + scores], on=KEY, suffixes=("", " earlier"))
    differs = pd.Series(False, both.index)
    for name in scores:
        differs |= ~np.isclose(both[name], both[f"{name} earlier"], equal_nan=True)
    names = {name: f"{name} (run {number})" for name in both["method"][differs]}
    for name, new_name in names.items():
        message = f"{name} has other scores in run {number}, so there it is called {new_name}"
        warnings.warn(message, stacklevel=4)

    table = table.assign(method=table["method"].replace(names))
    is_repeat = pd.MultiIndex.from_frame(table[KEY]).isin(pd.MultiIndex.from_frame(earlier[KEY]))
    return table[~is_repeat], names


def _joined_settings(first: Settings, second: Settings) -> Settings:
    if "words" not in first or "words" not in second:
        return {}  # one table has lost its settings, so no caption can speak for both
    for name in SHARED_SETTINGS:
        if first[name] != second[name]:
            values = f"{first[name]!r} and {second[name]!r}"
            raise ValueError(f"the runs have different settings for {name}: {values}")
    corpora = {corpus["name"]: corpus for corpus in first["corpora"]}
    for corpus in second["corpora"]:
        if corpora.setdefault(corpus["name"], corpus)["sha256"] != corpus["sha256"]:
            message = f"the texts of {corpus['name']} are not the same in every run"
            warnings.warn(message, stacklevel=3)
    return first | {
        "corpora": list(corpora.values()),
        "methods": second["methods"] | first["methods"],
        "metrics": list(dict.fromkeys(first["metrics"] + second["metrics"])),
        "faithfulness": second.get("faithfulness") or first.get("faithfulness"),
        "inputs": first["inputs"] + second["inputs"],
    }

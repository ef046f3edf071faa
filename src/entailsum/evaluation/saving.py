"""Saving a run in a folder, without losing an earlier run or anything that a user wrote there."""

import csv
import io
import json
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pandas as pd

from entailsum.evaluation.tables import COMPARISON_FILES, as_csv
from entailsum.support.files import check_not_input
from entailsum.support.outputs import OutputFolder, locked_folder

RUN_FILES = ("scores.csv", "summaries.jsonl", "run.json")
EARLIER = "earlier"  # the subfolder with earlier runs, numbered from 1
LONGEST_WAIT = 600  # seconds for another run to finish saving: giving up would lose this one
SUMMARY_COLUMNS = ["item", "method", "corpus", "summary", "verdicts"]


def check_output(path: Path, inputs: list[Path]) -> None:
    """Find out before a long run that its results could not be saved."""
    for name in RUN_FILES:
        check_not_input(path / name, inputs)
    present = [name for name in RUN_FILES if os.path.lexists(path / name)]
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
        for name in present:
            (path / name).open("ab").close()  # fails on a folder, or on a file that Excel has open
    except OSError as error:
        raise OSError(f"output={str(path)!r} cannot be written ({error})") from error

    folder = OutputFolder(path, inputs, [])
    if present and not _holds_a_run(folder):
        raise FileExistsError(
            f"{path / present[0]} is not from a saved run, and would be overwritten; "
            "move it, or choose another output"
        )


def save_run(scores: pd.DataFrame, path: Path) -> list[str]:
    """Write a run's three files, and return notes on what became of the files that were there."""
    texts = _run_texts(scores)
    notes: list[str] = []
    inputs = map(Path, scores.attrs["inputs"])
    with locked_folder(path, inputs, notes, wait=LONGEST_WAIT) as folder:
        is_occupied = any(os.path.lexists(path / name) for name in RUN_FILES)
        if is_occupied and not _is_repeated(folder, texts):
            _set_aside(folder)
        folder.write(texts)
    return notes


def _run_texts(scores: pd.DataFrame) -> dict[str, str]:
    summaries = scores.filter(SUMMARY_COLUMNS).to_dict("records")
    for row in summaries:
        if not isinstance(row.get("verdicts", []), list):  # an item that failed has NaN
            row["verdicts"] = []
    run = scores.attrs | {"inputs": [Path(path).name for path in scores.attrs["inputs"]]}
    numbers = scores.drop(columns=["summary", "verdicts"], errors="ignore")
    texts = (
        as_csv(numbers, for_excel=True),
        "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in summaries),
        json.dumps(run, indent=2, ensure_ascii=False, default=int) + "\n",
    )
    return dict(zip(RUN_FILES, texts, strict=True))


def _holds_a_run(folder: OutputFolder) -> bool:
    """Return True if the files are a saved run's, even if edited or from an earlier release."""
    if any(map(folder.is_ours, RUN_FILES)):
        return True
    try:
        return "entailsum" in json.loads((folder.path / "run.json").read_bytes())["versions"]
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _is_repeated(folder: OutputFolder, texts: dict[str, str]) -> bool:
    """Return True if the folder holds this very run, unedited, with only its times different."""
    if not all(map(folder.is_ours, RUN_FILES)):
        return False
    saved = {name: (folder.path / name).read_bytes().decode() for name in RUN_FILES}
    if any(saved[name] != texts[name] for name in ("summaries.jsonl", "run.json")):
        return False
    return _without_times(saved["scores.csv"]) == _without_times(texts["scores.csv"])


def _without_times(scores: str) -> list[dict[str, str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(scores)))
    return [row | {"seconds": ""} for row in csv.DictReader(io.StringIO(scores, newline=""))]


def _set_aside(folder: OutputFolder) -> None:
    """Move the earlier run and its comparison into a new subfolder.

    A comparison that was edited is copied and stays, since a paper may be reading it from here.
    Earlier releases kept no record, so nothing tells whether theirs was edited, and it is moved.
    """
    places = (folder.path / EARLIER / str(number) for number in count(1))
    place = next(place for place in places if not os.path.lexists(place))
    place.mkdir(parents=True)
    folder.notes.append(f"The run that was in {folder.path} has been moved to {place}.")

    has_record = any(map(folder.is_ours, RUN_FILES))
    for name in (*COMPARISON_FILES, *RUN_FILES):
        file = folder.path / name
        if not file.is_file():
            continue
        is_input = file.resolve() in folder.inputs
        is_edited = name in COMPARISON_FILES and has_record and not folder.is_ours(name)
        if is_input or is_edited:
            shutil.copy2(file, place / name)
            folder.notes.append(f"{name} was edited, so it stays. It is not about the new run.")
        else:
            file.rename(place / name)

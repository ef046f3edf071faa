"""A user's own corpus: a table, records in memory, or folders of documents and references."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from entailsum.corpora.columns import DOCUMENTS, QUERY, REFERENCES
from entailsum.corpora.corpus import Item
from entailsum.corpora.duc import duc
from entailsum.corpora.records import by_id, read_records
from entailsum.readers import list_files, read_file


def records_as_items(source: Any, encoding: str | None = None) -> list[Item]:
    """Return the items in a table's file, a DataFrame, or an iterable of dicts or of items."""
    if isinstance(source, Iterator | Sequence):
        source = list(source)
        if source and all(isinstance(item, Item) for item in source):
            return source
    items = []
    for id, record in by_id(read_records(source, [DOCUMENTS, REFERENCES], encoding)).items():
        documents = record.texts(DOCUMENTS, required=True)
        references = record.texts(REFERENCES, required=True)
        query = " ".join(record.texts(QUERY)) or None
        items.append(Item(id, documents, references, query))
    return items


def read_corpus(path: Path, encoding: str | None = None) -> list[Item]:
    """Return the items in a table's file, in a folder of documents and references, or in DUC."""
    if path.is_file():
        return records_as_items(path, encoding)
    folders = {entry.name.lower(): entry for entry in path.iterdir() if entry.is_dir()}
    if "documents" in folders and "references" in folders:
        return _from_folders(folders["documents"], folders["references"], encoding)
    summaries = folders.get("models") or folders.get("summaries")
    if "docs" in folders and summaries:
        return duc(folders["docs"], summaries, encoding)
    raise ValueError(
        f"{path} needs the folders documents and references (or, for DUC, docs and models)"
    )


def _from_folders(documents: Path, references: Path, encoding: str | None) -> list[Item]:
    """Make an item of each file or subfolder. The references of a are a.txt, a.1.txt or a/*."""
    inputs: dict[str, list[Path]] = defaultdict(list)
    for name, path in _entries(documents):
        inputs[name].append(path)
    written: dict[str, list[Path]] = defaultdict(list)
    for name, path in _entries(references):
        id = name if name in inputs else name.rpartition(".")[0]
        if id not in inputs:
            raise ValueError(f"{references / name} matches nothing in {documents}; name them alike")
        written[id].append(path)
    items = []
    for id in sorted(inputs):
        notes: list[str] = []
        texts = [read_file(path, encoding, notes) for path in inputs[id]]
        summaries = [read_file(path, encoding, notes) for path in written[id]]
        notes = [note.replace(f"{documents.parent}{os.sep}", "") for note in notes]
        items.append(Item(id, texts, summaries, notes=tuple(notes)))
    return items


def _entries(folder: Path) -> list[tuple[str, Path]]:
    """List each file under its name without the extension, or under the name of its subfolder."""
    return [
        (path.stem if path.parent == folder else path.relative_to(folder).parts[0], path)
        for path in list_files(folder)
    ]

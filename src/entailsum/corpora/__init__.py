"""Corpora with human summaries: the open ones by name, and your own by path or as records."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from entailsum.corpora.acl import aclsum_paper
from entailsum.corpora.corpus import Corpus, Item, sentence_lines
from entailsum.corpora.download import fetch
from entailsum.corpora.own import read_corpus, records_as_items
from entailsum.corpora.published import LANGUAGES, NAMES, read_published
from entailsum.languages import Language
from entailsum.readers import TABLES
from entailsum.support.checks import check_choice, check_whole

__all__ = ["NAMES", "Corpus", "Item", "aclsum_paper", "fetch", "is_corpus", "load"]


def is_corpus(source: object) -> bool:
    """Return True if ``source`` is a corpus's name, table or folder, and not plain documents."""
    if not isinstance(source, str | os.PathLike):
        return False
    path = Path(source).expanduser()
    is_table = path.suffix.lower() in (*TABLES, ".json")
    has_folders = (path / "references").is_dir() and (path / "documents").is_dir()
    return source in NAMES or is_table or has_folders


def load(
    corpus: str | os.PathLike[str] | Iterable[Any] = "aclsum",
    limit: int | None = None,
    *,
    split: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Read a corpus. Its references come with one sentence a line.

    Args:
        corpus: one of ``NAMES``, a file or folder, a DataFrame, or an iterable of dicts or items.
        limit: take this many items, evenly spaced.
        split: "train", "validation" or "test", where the corpus has it; by default, all of them.
        language: an ISO 639-1 code.
        encoding: the encoding of your files, if it is not UTF-8.
    """
    if limit is not None:
        check_whole("limit", limit)
    found = _read(corpus, split, encoding)
    language = Language(language).code or found.language
    items = found.items
    if not any(item.documents and item.references for item in items):
        raise ValueError(f"{found.name} has no item with both a document and a reference")
    if limit and limit < len(items):
        items = [items[n * len(items) // limit] for n in range(limit)]
    items = [_with_sentence_lines(item, language) for item in items]
    return replace(found, items=items, language=language)


def _read(corpus: Any, split: str | None, encoding: str | None) -> Corpus:
    if isinstance(corpus, str) and corpus in NAMES:
        name = f"{corpus}-{split}" if split else corpus
        return Corpus(name, read_published(corpus, split), LANGUAGES.get(corpus, "en"))
    if isinstance(corpus, Mapping):  # such as a Hugging Face DatasetDict
        check_choice("split", split, list(map(str, corpus)))
        return Corpus("corpus", records_as_items(corpus[split]))
    if split is not None:
        raise ValueError(f"split={split!r} needs an open corpus's name, or a dict of splits")
    if not isinstance(corpus, str | os.PathLike):
        return Corpus("corpus", records_as_items(corpus))
    path = Path(corpus).expanduser().resolve()
    if not corpus or not path.exists():
        names = ", ".join(NAMES)
        raise FileNotFoundError(f"corpus={str(corpus)!r} is no file or folder, and none of {names}")
    return Corpus(path.name, read_corpus(path, encoding), path=path)


def _with_sentence_lines(item: Item, language: str | None) -> Item:
    return replace(item, references=[sentence_lines(text, language) for text in item.references])

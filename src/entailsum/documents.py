"""What can be summarized: text, files, folders, or sentences already split."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from io import IOBase
from pathlib import Path, PurePath
from typing import cast

from entailsum.prose.blocks import Block
from entailsum.prose.plain import read_text
from entailsum.prose.selection import select
from entailsum.prose.titles import printable
from entailsum.readers import check_is_text, read_bytes, read_content
from entailsum.readers.finding import Found, find_files
from entailsum.support.checks import check_length


@dataclass(frozen=True)
class Document:
    """One text. Give ``text`` to have it split, or ``sentences`` to keep your own split.

    With ``sentences``, ``text`` becomes those sentences, one on each line. ``blocks`` are its
    headings, paragraphs and so on; ``notes`` say what its reader had to leave out. A file with no
    title of its own gets its name as ``title``, and then ``title_is_name`` is True.
    """

    text: str = ""
    sentences: Sequence[str] | None = None
    name: str = ""
    notes: Sequence[str] = ()
    title: str = ""
    blocks: Sequence[Block] = field(default=(), repr=False, compare=False)
    title_is_name: bool = field(default=False, repr=False, compare=False)
    _text_of_blocks: str | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise ValueError("text must be a str; for a list, use Document(sentences=[...])")
        check_length(characters=len(self.text))
        has_new_text = self._text_of_blocks not in (None, self.text)  # after replace(text=...)
        if self.sentences is not None:
            self._keep_sentences(self.sentences)
        elif not self.blocks or has_new_text:
            content = select(read_text(self.text), self.name)
            self._set("blocks", content.blocks)
            self._set("notes", (*self.notes, *content.notes))
            self._set("title", self.title or content.title)
        self._set("_text_of_blocks", self.text)

    def _keep_sentences(self, given: object) -> None:
        is_list = isinstance(given, Iterable) and not isinstance(given, str)
        sentences = tuple(cast(Iterable[str], given)) if is_list else ()
        if not is_list or not all(isinstance(sentence, str) for sentence in sentences):
            raise ValueError("sentences must be a list of str; for a text, use Document(text)")
        text = "\n".join(sentences)
        if self.text not in ("", text):
            raise ValueError("give a Document its text or its sentences, not both")
        self._set("sentences", sentences)
        self._set("text", text)
        self._set("blocks", [Block("paragraph", text, start=0)])

    def _set(self, name: str, value: object) -> None:
        """Set a field while the document is being made. After that, it is frozen."""
        object.__setattr__(self, name, value)


Source = str | Path | Document
Sources = Source | Iterable[Source]


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """Read a file's bytes in the format that its name, or else its content, shows."""
    content = read_content(data, name, encoding)
    path = PurePath(name)
    title_is_name = not content.title and bool(path.suffix)  # standard input has no name
    return Document(
        content.text,
        name=name,
        notes=tuple(content.notes),
        title=printable(path.stem) if title_is_name else content.title,
        blocks=content.blocks,
        title_is_name=title_is_name,
    )


def as_documents(sources: Sources, encoding: str | None = None) -> list[Document]:
    """Turn a text, a ``Path`` (file or folder), a ``Document``, or a list of them, into a list."""
    documents = []
    size = 0
    for document in _read(sources, encoding):
        size += len(document.text)
        check_length(characters=size)
        documents.append(document)
    return documents


def _read(source: object, encoding: str | None) -> Iterator[Document]:
    # A loop over one of these would give numbers, keys, column names, lines or no fixed order.
    is_misleading = isinstance(source, bytes | Mapping | Set | IOBase) or hasattr(source, "columns")
    if isinstance(source, Document):
        yield source
    elif isinstance(source, str):
        check_is_text(source.strip())
        yield Document(source)
    elif isinstance(source, os.PathLike):
        path = Path(source).expanduser()
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist; give the path of a file or a folder")
        found = find_files(path) if path.is_dir() else Found({path.name: path})
        for number, file in enumerate(found.files.values()):
            document = read_document(read_bytes(file), str(file), encoding)
            notes = [] if number else found.notes
            yield replace(document, notes=(*document.notes, *notes))
    elif isinstance(source, Iterable) and not is_misleading:
        for part in source:
            yield from _read(part, encoding)
    else:
        kinds = "a str, a Path, a Document, or a list of them"
        raise ValueError(f"cannot summarize a {type(source).__name__}; pass {kinds}")

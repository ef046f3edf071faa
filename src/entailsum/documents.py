"""What can be summarized: text, files, folders, or sentences already split."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from io import IOBase
from pathlib import Path

from entailsum.prose.blocks import Block
from entailsum.prose.plain import read_text
from entailsum.prose.selection import select
from entailsum.readers import check_is_text, read_bytes, read_content
from entailsum.readers.finding import Found, find_files
from entailsum.support.checks import check_length


@dataclass(frozen=True)
class Document:
    """One text. Give ``text`` to have it split, or ``sentences`` to keep your own split.

    With ``sentences``, ``text`` becomes those sentences, one on each line. ``blocks`` are its
    headings, paragraphs and so on; ``notes`` say what its reader had to leave out.
    """

    text: str = ""
    sentences: Sequence[str] | None = None
    name: str = ""
    notes: Sequence[str] = ()
    title: str = ""
    blocks: Sequence[Block] = field(default=(), repr=False, compare=False)
    _text_of_blocks: str | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        fill_in = vars(self).update  # a frozen dataclass takes no assignments
        if not isinstance(self.text, str):
            raise ValueError("text must be a str; for a list, use Document(sentences=[...])")
        check_length(characters=len(self.text))
        if self.sentences is not None:
            given = self.sentences
            sentences = tuple(given) if isinstance(given, Iterable) else (given,)
            if isinstance(given, str) or not all(isinstance(s, str) for s in sentences):
                raise ValueError("sentences must be a list of str; for a text, use Document(text)")
            text = "\n".join(sentences)
            if self.text not in ("", text):
                raise ValueError("give a Document its text or its sentences, not both")
            fill_in(sentences=sentences, text=text, blocks=[Block("paragraph", text, start=0)])
        elif not self.blocks or self._text_of_blocks not in (None, self.text):  # after replace()
            content = select(read_text(self.text), self.name)
            notes, title = (*self.notes, *content.notes), self.title or content.title
            fill_in(blocks=content.blocks, notes=notes, title=title)
        fill_in(_text_of_blocks=self.text)


Source = str | Path | Document
Sources = Source | Iterable[Source]


def read_document(data: bytes, name: str, encoding: str | None = None) -> Document:
    """A file's bytes as a document, in the format that its name or else its content shows."""
    content = read_content(data, name, encoding)
    return Document(content.text, None, name, tuple(content.notes), content.title, content.blocks)


def as_documents(sources: Sources, encoding: str | None = None) -> list[Document]:
    """Turn a text, a ``Path`` (file or folder), a ``Document``, or a list of them, into a list."""
    documents, size = [], 0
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

"""Files to blocks of text. A format's library is imported when a file of that format is read."""

import os
import re
import stat
from importlib import import_module
from pathlib import Path, PurePath

from entailsum.prose.blocks import Content
from entailsum.prose.selection import select
from entailsum.readers.decoding import decode

EXTENSIONS = {
    "text": ".txt",
    "markdown": ".md .markdown",
    "html": ".html .htm .xhtml",
    "subtitles": ".srt .vtt .sbv",
    "mail": ".eml",
    "pdf": ".pdf",
    "docx": ".docx",
    "epub": ".epub",
}
FORMATS = {ending: kind for kind, endings in EXTENSIONS.items() for ending in endings.split()}
TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")  # these have a text in each row
OPENINGS = {  # how a file of each format starts
    "docx": rb"(?s)PK\x03\x04.*word/document",
    "epub": rb"(?s)PK\x03\x04.*META-INF/container.xml",
    "html": rb"(?is)\W{,99}(<!--.*?-->\s*)*+<(\?xml.{,300}html|!doctype h|html|\w+[ >].*>\s*\Z)",
    "mail": rb"(?ims)(?=.*^(from|to): )(?=.*^(subject|date): )(From .{,99}?^)?[\w-]+: ",
    "subtitles": rb"\W{,9}(WEBVTT|\d+\s+[\d:,.]+\s+-->|\d+:[\d:.]+,\d+:[\d:.]+\s)",
    "markdown": rb"(?s)(?!PK\x03).*\]\(https?://",
}
UNREAD = {
    "RTF": (".rtf", rb"\{\\rtf"),
    "PowerPoint (PPTX)": (".pptx .ppt", rb"(?s)PK\x03\x04.*ppt/presentation"),
    "Excel (XLSX)": (".xlsx .xlsm .xls", rb"(?s)PK\x03\x04.*xl/workbook"),
    "OpenDocument": (".odt .odp .ods", rb"(?s)PK\x03\x04.{,99}opendocument"),
    "pre-2007 Office or Outlook": (".doc .msg", rb"\xd0\xcf\x11\xe0"),
    "archive": (".zip .gz .7z .tar", rb"PK\x03\x04|\x1f\x8b"),
    "image": (".png .jpg .jpeg .gif .tif .tiff .webp .heic", rb"\x89PNG|\xff\xd8\xff|GIF8"),
}
LOOKED_AT = 50_000  # bytes at each end of a file, to find its format
MAX_MEGABYTES = {"text": 120, "subtitles": 120, "markdown": 10, "html": 30, "mail": 50}
MAX_MEGABYTES |= {"pdf": 200, "docx": 200, "epub": 200}
URL = re.compile(r"(https?://|ftp://|file://|www\.)\S+", re.IGNORECASE)
PATH = re.compile(  # one word with a slash or an extension, or a few with a known extension
    rf"[!-~]*[/\\][!-~]*|[!-~]+\.[a-z]{{2,4}}|\S+( \S+){{,4}}({'|'.join(map(re.escape, FORMATS))})"
)
LONGEST_PATH = 1000  # characters
# What operating systems and editors leave beside a user's documents.
CLUTTER = re.compile(
    r"\..*|~\$.*|~.*\.tmp|.*~|#.*#|(?:eh)?thumbs\.db|desktop\.ini|icon\r|__macosx|__pycache__", re.I
)


def read_file(path: Path, encoding: str | None = None, notes: list[str] | None = None) -> str:
    """The prose of a file, with a blank line between its blocks. Plain text comes back as it is.

    A file that cannot be read raises a ValueError; a part that cannot is added to ``notes``.
    """
    content = read_content(read_bytes(path), str(path), encoding)
    if notes is not None:
        notes += content.notes
    return content.text


def read_bytes(path: Path) -> bytes:
    """A file's bytes, unless it is too large for its format."""
    check_size(path.stat().st_size, FORMATS.get(path.suffix.lower(), "text"), str(path))
    return path.read_bytes()


def check_size(size: int, kind: str, name: str) -> None:
    """Refuse a file of this many bytes if it is past its format's limit."""
    if size > MAX_MEGABYTES[kind] * 10**6:
        raise ValueError(
            f"{name} is {size / 10**6:,.1f} MB, and the limit for its format is "
            f"{MAX_MEGABYTES[kind]} MB: split it into smaller files"
        )


def read_content(data: bytes, name: str, encoding: str | None = None) -> Content:
    """Read a file's bytes in their format, and select the blocks that may enter a summary."""
    kind = find_format(data, name) if data else "text"
    check_size(len(data), kind, name)
    module = "entailsum.prose.plain" if kind == "text" else f"entailsum.readers.{kind}"
    read = getattr(import_module(module), f"read_{kind}")
    if kind in ("pdf", "docx", "epub"):
        return select(read(data, name), name)
    if kind == "mail":
        return select(read(data, name, encoding), name)
    declared = "html" if kind == "html" else None
    content = select(read(decode(data, name, encoding, declared)), name)
    if name.lower().endswith(TABLES):
        advice = "For a summary of each row, use the command's --column."
        content.notes.append(f"{name} is a table, and was read as one text. {advice}")
    return content


def find_format(data: bytes, name: str) -> str:
    """The format that the extension names, or else the one that the content shows."""
    extension = PurePath(name).suffix.lower()
    named = FORMATS.get(extension)
    if data.startswith(b"%PDF-"):
        return "pdf"
    if named not in (None, "text"):
        return named
    is_zip = data.startswith(b"PK\x03\x04")  # which lists its parts at its end
    ends = data[:LOOKED_AT] + data[-LOOKED_AT:]
    ends = ends if is_zip else ends.replace(b"\0", b"")  # so that UTF-16 looks like ASCII
    for kind, opening in OPENINGS.items():
        if (is_zip or not named) and re.match(opening, ends):
            return kind
    for kind, (extensions, opening) in UNREAD.items():
        if extension in extensions.split() or re.match(opening, data):
            raise ValueError(
                f"{name} is in a format that is not read, {kind}: "
                "save its text as plain text, Markdown, HTML, PDF, DOCX or EPUB"
            )
    return "text"


def check_is_text(text: str) -> None:
    """Refuse a str that is a URL or a path, which would come back as its own summary."""
    if len(text) > LONGEST_PATH or "\n" in text:
        return
    if URL.fullmatch(text):
        raise ValueError(f"{text!r} is a URL, and nothing is downloaded: save it and pass its Path")
    if os.path.exists(text):  # noqa: PTH110 (Path.exists raises if the name is too long)
        raise ValueError(f"{text!r} names a file, but a str is read as text; pass Path({text!r})")
    if PATH.fullmatch(text.lower()):
        raise ValueError(
            f"{text!r} looks like a path, and does not exist; pass a Path to read a file, "
            "or Document(text) to summarize these very words"
        )


def list_files(folder: Path) -> list[Path]:
    """The documents in a folder and below it, in natural order: ``2.txt`` before ``10.txt``."""
    files = []
    for path in sorted(folder.iterdir(), key=natural_order):
        if is_clutter(path):
            continue
        if not path.is_dir():
            files.append(path)
        elif not path.is_symlink():  # a link to a folder could lead in a circle
            files += list_files(path)
    return files


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """A sort key that reads digits as numbers and is the same on every system."""
    parts = re.split(r"([0-9]+)", path.stem.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], path.name


def is_clutter(path: Path) -> bool:
    """Whether this is hidden, a leftover, or the folder that a browser saves beside a page."""
    if CLUTTER.fullmatch(path.name):
        return True
    if getattr(os.lstat(path), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN:  # Windows
        return True
    page = path.name.removesuffix("_files")
    return page != path.name and any(path.with_name(page + e).exists() for e in (".html", ".htm"))

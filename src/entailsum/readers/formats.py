"""Which format a file is in, and how large a file of that format may be."""

import re
from pathlib import PurePath

EXTENSIONS = {
    "text": (".txt", ".text", ".rst", ".adoc"),
    "markdown": (".md", ".markdown", ".qmd", ".rmd"),
    "html": (".html", ".htm", ".xhtml"),
    "subtitles": (".srt", ".vtt", ".sbv"),
    "mail": (".eml",),
    "mbox": (".mbox",),
    "pdf": (".pdf",),
    "docx": (".docx",),
    "odt": (".odt",),
    "rtf": (".rtf",),
    "pptx": (".pptx",),
    "epub": (".epub",),
}
FORMATS = {extension: kind for kind in EXTENSIONS for extension in EXTENSIONS[kind]}
TABLES = (".csv", ".tsv", ".jsonl", ".ndjson")  # these have a text in each row
# Pictures, sound, archives, programs, data, settings and keys. These are skipped even when they
# are named among other files, as they are when a shell expands reports/*.
NOT_DOCUMENTS = set(TABLES) | set(
    """.png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic .avif .svg .ico .psd .eps .mp3 .m4a .wav
    .flac .ogg .opus .aac .mp4 .m4v .mov .avi .mkv .webm .wmv .zip .gz .tgz .bz2 .xz .7z .rar .tar
    .iso .dmg .exe .msi .dll .so .bin .pyc .db .sqlite .parquet .lnk .ttf .otf .woff .woff2 .css .js
    .json .xlsx .xlsm .xls .ods .npy .npz .pkl .url .ics .vcf .env .ini .cfg .conf .config .toml
    .yaml .yml .properties .pem .key .crt .cer .p12 .pfx .ppk .pub .asc .gpg .kdbx .netrc .sql .sh
    .ps1 .bat .py id_rsa id_ed25519 id_ecdsa credentials""".split()  # noqa: SIM905
)
MAX_MEGABYTES = {
    "text": 120,
    "markdown": 10,
    "html": 30,
    "subtitles": 120,
    "mail": 50,
    "mbox": 200,
    "pdf": 200,
    "docx": 200,
    "odt": 200,
    "rtf": 50,
    "pptx": 200,
    "epub": 200,
}

ZIP_SIGNATURE = b"PK\x03\x04"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the wrapper of both locked and pre-2007 Office files
ZIP_PARTS = {  # the name of a part that only this kind of ZIP archive has
    "docx": b"word/document",
    "epub": b"META-INF/container.xml",
    "pptx": b"ppt/presentation",
    "odt": b"vnd.oasis.opendocument.text",
    "Excel (XLSX)": b"xl/workbook",
    "OpenDocument slides or sheets": b"vnd.oasis.opendocument",
}
UNREAD_SIGNATURES = {
    "pre-2007 Office or Outlook": (OLE_SIGNATURE,),
    "archive": (ZIP_SIGNATURE, b"\x1f\x8b"),
    "image": (b"\x89PNG", b"\xff\xd8\xff", b"GIF8"),
}
UNREAD_EXTENSIONS = {
    "Excel (XLSX)": (".xlsx", ".xlsm", ".xls"),
    "OpenDocument slides or sheets": (".odp", ".ods"),
    "pre-2007 Office or Outlook": (".doc", ".ppt", ".msg"),
    "archive": (".zip", ".gz", ".7z", ".tar"),
    "image": (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".webp", ".heic"),
}
LOOKED_AT = 50_000  # bytes at each end of a file

WEB_PAGE = re.compile(
    rb"""\W{,99} (<!--.*?-->\s*)*+                # a byte order mark, and comments
    ( <!doctype\ h | <html | <\?xml.{,300}html    # a whole page
    | <\w+[ >] .* >\s*\Z )                        # or a fragment, such as <p>Hello</p>
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
MAIL_HEADERS = re.compile(
    rb"""(?=.*^(from|to):\ ) (?=.*^(subject|date):\ )
    [\w-]+:\                                      # the first header, as in "Received: "
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
ENVELOPE = re.compile(  # From ann@example.org Mon May 4 09:00:00 2026
    rb"""From\ (?<![^\r\n]From\ )                  # at the start of a line
    [^\r\n]{1,200} \d:\d\d [^\r\n]{,40} (?:\r*\n|\r)
    (?=[\w-]+:)                                   # and above the first header of a message
    """,
    re.VERBOSE,
)
FIRST_CAPTION = re.compile(
    rb"""\W{,9} ( WEBVTT
    | \d+ \s+ [\d:,.]+ \s+ -->                    # SubRip: 1 00:00:01,000 -->
    | \d+:[\d:.]+ , \d+:[\d:.]+ \s )              # SBV: 0:00:01.000,0:00:02.000
    """,
    re.VERBOSE,
)


def find_format(data: bytes, name: str) -> str:
    """Return the format that the extension names, or else the one that the content shows."""
    extension = PurePath(name).suffix.lower()
    named = FORMATS.get(extension)
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"{\\rtf"):  # often named .doc
        return "rtf"
    if ENVELOPE.match(data):
        return "mbox"
    if named and named != "text":
        return named
    ends = data[:LOOKED_AT] + data[-LOOKED_AT:]  # a ZIP archive lists its parts at its end
    kind = binary_format(ends, extension)
    if kind is None:
        return named or text_format(ends)
    if kind not in EXTENSIONS:
        raise ValueError(
            f"{name} is in a format that is not read, {kind}: "
            "save its text as plain text, Markdown, HTML, PDF or DOCX"
        )
    return kind


def binary_format(ends: bytes, extension: str) -> str | None:
    """Return the format of a file that is not text, whether or not that format can be read."""
    if ends.startswith(ZIP_SIGNATURE):
        for kind, part in ZIP_PARTS.items():
            if part in ends:
                return kind
    for kind, extensions in UNREAD_EXTENSIONS.items():
        if extension in extensions:
            return kind
    for kind, signatures in UNREAD_SIGNATURES.items():
        if ends.startswith(signatures):
            return kind
    return None


def text_format(ends: bytes) -> str:
    """Return the format of a text whose name says nothing about it."""
    ends = ends.replace(b"\0", b"")  # so that UTF-16 looks like ASCII
    if WEB_PAGE.match(ends):
        return "html"
    if MAIL_HEADERS.match(ends):
        return "mail"
    if FIRST_CAPTION.match(ends):
        return "subtitles"
    has_markdown_link = b"](http://" in ends or b"](https://" in ends
    return "markdown" if has_markdown_link else "text"


def check_size(size: int, kind: str, name: str) -> None:
    """Refuse a file of this many bytes if it is past its format's limit."""
    if size > MAX_MEGABYTES[kind] * 10**6:
        raise ValueError(
            f"{name} is {size / 10**6:,.1f} MB, and the limit for its format is "
            f"{MAX_MEGABYTES[kind]} MB: split it into smaller files"
        )

"""Invented sentences, and small helpers that the tests of the readers share."""

import io
import zipfile

ONE = "The café on the pier reopened on Monday after a winter of repairs to its roof and floor."
TWO = "Its owner expects the first ferry of the year to bring more walkers than ever before."
OLD = "Could you tell me when the place will open again, and who is going to run it?"


def prose(content):
    """The prose about which the reader has no doubt."""
    return doubted(content, None)


def doubted(content, name):
    blocks = [block for block in content.blocks if block.kind in ("paragraph", "list item")]
    return [block.text for block in blocks if name in (block.doubts or {None})]


def rows(content):
    return [block.text for block in content.blocks if block.kind == "table"]


def outline(content):
    return [(block.kind, block.level, block.text) for block in content.blocks]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in parts.items():
            archive.writestr(path, text)
    return file.getvalue()

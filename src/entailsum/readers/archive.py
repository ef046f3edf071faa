"""ZIP archives of XML files, which Word, PowerPoint, OpenDocument and EPUB files all are."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from entailsum.readers.formats import OLE_SIGNATURE

MAX_UNPACKED_MEGABYTES = 30  # for all the parts that are read, so pictures do not count
DAMAGE = (
    *(BadZipFile, zlib.error, etree.Error, EOFError),
    *(LookupError, OSError, OverflowError, RuntimeError, ValueError),
)

Xml = Any  # an element of lxml, which has no type annotations


class RefusedError(ValueError):
    """A file is whole but is not read, and the message says why."""


class Archive(ZipFile):
    """An archive that refuses to unpack more than the limit."""

    unpacked = 0

    def part(self, path: str) -> bytes:
        """Return the bytes of one file in the archive."""
        size = self.getinfo(path).file_size
        self.unpacked += size
        if self.unpacked > MAX_UNPACKED_MEGABYTES * 10**6:
            raise RefusedError(
                f"{self.filename} unpacks to {self.unpacked / 10**6:,.1f} MB of XML or more, and "
                f"the limit is {MAX_UNPACKED_MEGABYTES} MB: split it, or save it as plain text"
            )
        with self.open(path) as file:
            return file.read(size)

    def xml(self, path: str) -> Xml:
        """Return the tree of an XML file, with no namespaces in its tags, or an empty tree."""
        data = self.part(path) if path in self.NameToInfo else b"<absent/>"
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        tree = etree.fromstring(data, parser)
        etree.strip_tags(tree, etree.Entity)
        for element in tree.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
        return tree

    def links(self, path: str) -> dict[str, str]:
        """Return the parts to which a part of an Office file links, by identifier and by type."""
        folder, name = posixpath.split(path)
        links = {}
        for link in self.xml(posixpath.join(folder, "_rels", f"{name}.rels")):
            kind = link.get("Type", "").rpartition("/")[2]
            links[link.get("Id")] = links[kind] = resolve(path, link.get("Target", ""))
        return links

    def office_title(self) -> str:
        """Return the title in the properties of a Word or PowerPoint file."""
        return self.xml("docProps/core.xml").findtext("title", "")


@contextmanager
def opened(data: bytes, name: str, kind: str) -> Iterator[Archive]:
    """Open an archive. Any damage that is found while it is open becomes one clear error."""
    if data.startswith(OLE_SIGNATURE):
        raise ValueError(
            f"{name} is locked with a password, or is in Office's old format: "
            f"save it as {kind} of the current format, without a password"
        )
    try:
        with Archive(io.BytesIO(data)) as archive:
            archive.filename = name
            yield archive
    except RefusedError as error:
        raise ValueError(str(error)) from None
    except DAMAGE as error:
        raise ValueError(f"{name} is damaged or is not {kind}: save or export it again") from error


def resolve(source: str, link: str) -> str:
    """Return the path in the archive to which a link in the part at ``source`` leads."""
    target = unquote(link.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), target)).lstrip("/")


def attribute(element: Xml, name: str = "val") -> str:
    """Return an attribute that is in any namespace, or "" if it or the element is absent."""
    for key, value in element.items() if element is not None else ():
        if key.endswith("}" + name):
            return value
    return ""

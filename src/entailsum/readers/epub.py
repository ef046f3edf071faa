"""EPUB books: the chapters that the spine lists, in its order."""

import posixpath
from dataclasses import replace
from urllib.parse import unquote

from entailsum.prose.blocks import Content, Kind
from entailsum.readers.archive import RefusedError, Xml, opened, resolve
from entailsum.readers.decoding import decode
from entailsum.readers.markup.pages import Page, with_title_heading
from entailsum.support.messages import plural

GUIDE: dict[str, Kind] = {  # pages that the book itself names
    **dict.fromkeys(("toc", "index", "loi", "lot"), "contents"),
    **dict.fromkeys(("copyright-page", "colophon"), "boilerplate"),
}
PICTURES = (".jpg", ".jpeg", ".png")


def read_epub(data: bytes, name: str) -> Content:
    """Return the blocks of an EPUB 2 or 3 book. ``name`` is for messages."""
    with opened(data, name, "an EPUB book") as archive:
        root = archive.xml("META-INF/container.xml").xpath("//rootfile/@full-path")[0]
        package = archive.xml(root)
        spine = chapter_paths(root, package)
        locked = archive.xml("META-INF/encryption.xml").xpath("//CipherReference/@URI")
        if set(map(unquote, locked)) & set(spine):  # a free book may still encrypt its fonts
            raise RefusedError(f"{name} is locked with DRM: use a copy without it")
        sheets = {path: archive.part(path) for path in archive.namelist() if path.endswith(".css")}
        chapters = {path: archive.part(path) for path in spine if path in archive.NameToInfo}
        if not chapters:
            raise LookupError("no chapters")
    kinds = page_kinds(root, package)
    blocks = []
    for path, chapter in chapters.items():
        html = decode(chapter, f"{path} in {name}", None, "html")
        linked = [sheet for place, sheet in sheets.items() if posixpath.basename(place) in html]
        for block in Page(html, b"".join(linked).decode(errors="replace")).blocks():
            blocks.append(replace(block, kind=kinds.get(path, block.kind)))
    title = " ".join(package.findtext(".//title", "").split())
    missing = [path for path in spine if path not in chapters]
    return Content(with_title_heading(title, blocks), title, missing_note(name, missing))


def chapter_paths(root: str, package: Xml) -> list[str]:
    """Return the path of each chapter once, in reading order. ``root`` is the package's path."""
    paths = {item.get("id"): resolve(root, item.get("href", "")) for item in package.iter("item")}
    spine = [paths.get(key, key) for key in package.xpath("//itemref/@idref")]
    return [path for path in dict.fromkeys(spine) if not path.endswith(PICTURES)]


def page_kinds(root: str, package: Xml) -> dict[str, Kind]:
    """Return the kind of each file that the book names as its contents or its colophon."""
    kinds = {}
    for page in package.xpath("//reference[not(contains(@href, '#'))]"):
        if page.get("type") in GUIDE:
            kinds[resolve(root, page.get("href", ""))] = GUIDE[page.get("type")]
    for href in package.xpath("//item[@properties='nav']/@href"):
        kinds[resolve(root, href)] = "contents"
    return kinds


def missing_note(name: str, missing: list[str]) -> list[str]:
    """Return a note about the chapters that the archive lacks, if there are any."""
    if not missing:
        return []
    others = f", with {plural(len(missing) - 1, 'other part')}" if len(missing) > 1 else ""
    return [f"{name} is damaged: {missing[0]} is missing{others}"]

"""EPUB books: the chapters that the spine lists, in its order."""

import posixpath
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from entailsum.prose.blocks import Content, Kind
from entailsum.readers.archive import opened
from entailsum.readers.decoding import decode
from entailsum.readers.markup.elements import page_blocks
from entailsum.readers.markup.rendering import render

GUIDE: dict[str, Kind] = {  # pages that the book itself names
    **dict.fromkeys(("toc", "index", "loi", "lot"), "contents"),
    **dict.fromkeys(("copyright-page", "colophon"), "boilerplate"),
}


def read_epub(data: bytes, name: str) -> Content:
    """The blocks of an EPUB 2 or 3 book. ``name`` is for messages."""
    with opened(data, name, "an EPUB book") as archive:
        root = archive.xml("META-INF/container.xml").xpath("//rootfile/@full-path")[0]
        package = archive.xml(root)
        paths = {item.get("id"): resolve(root, item) for item in package.iter("item")}
        spine = [paths.get(key, key) for key in package.xpath("//itemref/@idref")]
        spine = [
            path for path in dict.fromkeys(spine) if not path.endswith((".jpg", ".jpeg", ".png"))
        ]
        locked = archive.xml("META-INF/encryption.xml").xpath("//CipherReference/@URI")
        if set(map(unquote, locked)) & set(spine):  # a free book may still encrypt its fonts
            raise ValueError(f"{name} is locked with DRM: use a copy without it")
        sheets = {path: archive.part(path) for path in archive.namelist() if path.endswith(".css")}
        chapters = {path: archive.part(path) for path in spine if path in archive.NameToInfo}
        if not chapters:
            raise LookupError("no chapters")
    whole_pages = package.xpath("//reference[not(contains(@href, '#'))]")
    kinds = {resolve(root, page): GUIDE.get(page.get("type")) for page in whole_pages}
    kinds |= {paths[key]: "contents" for key in package.xpath("//item[@properties='nav']/@id")}
    blocks = []
    for path, chapter in chapters.items():
        html = decode(chapter, f"{path} in {name}", None, "html")
        css = b"".join(sheet for at, sheet in sheets.items() if posixpath.basename(at) in html)
        found = page_blocks(render(html, css.decode(errors="replace")))
        blocks += [replace(block, kind=kinds.get(path) or block.kind) for block in found]
    missing = [path for path in spine if path not in chapters]
    others = f", as are {len(missing) - 1} more parts" * (len(missing) > 1)
    notes = [f"{name} is damaged: {missing[0]} is missing{others}"] if missing else []
    return Content(blocks, package.findtext(".//title", "").strip(), notes)


def resolve(root: str, link: Any) -> str:
    """The path in the archive to which an element of the package file at ``root`` links."""
    href = unquote(link.get("href", "").partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(root), href))

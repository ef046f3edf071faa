"""Word documents, as they read with every tracked change accepted. Their XML is made HTML."""

from entailsum.prose.blocks import Content
from entailsum.readers.archive import attribute, opened
from entailsum.readers.docx.styles import Styles
from entailsum.readers.docx.translation import Translator
from entailsum.readers.markup.pages import Page


def read_docx(data: bytes, name: str) -> Content:
    """Return the blocks of a Word document's body and footnotes. ``name`` is for messages."""
    with opened(data, name, "a Word document") as archive:
        path = archive.links("").get("officeDocument", "word/document.xml")
        body = archive.xml(path).findall("body")[0]
        styles = Styles(archive.xml("word/styles.xml"))
        footnotes = {
            (note.tag, attribute(note, "id")): note
            for part in ("word/footnotes.xml", "word/endnotes.xml")
            for note in archive.xml(part)
        }
        stated_title = archive.office_title()
        html = Translator(styles, footnotes).document(body)
    page = Page(html)
    title = page.styled_title() or stated_title
    notes = [f"{name} embeds a file that was not read"] if body.xpath(".//altChunk") else []
    return Content(page.blocks(), title, notes)

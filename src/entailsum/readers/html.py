"""Web pages: the article, and round it the menus, teasers and comments that are left out."""

from entailsum.prose.blocks import PROSE, Block, Content
from entailsum.prose.plain import read_text
from entailsum.readers.markup.article import article_blocks
from entailsum.readers.markup.pages import Page, finish

WHOLE_PAGE_TAGS = ("<!doctype", "<html", "<body")
SMALL_SHARE = 0.1
SHORTEST_ARTICLE = 500  # characters


def read_html(text: str) -> Content:
    """Return the blocks of a web page. A fragment, with no ``<body>``, is all article."""
    page = Page(text)
    passages = page.passages()
    blocks = [passage.block for passage in passages]
    code = "\n".join(block.text for block in blocks if block.kind == "code")
    lower = text.lower()
    if prose_size(blocks) < SMALL_SHARE * len(code):  # plain text in <pre>, such as an RFC
        return Content(read_text(code).blocks, page.title())
    if any(tag in lower for tag in WHOLE_PAGE_TAGS):
        article = article_blocks(page, passages)
        if prose_size(article) > min(SHORTEST_ARTICLE, SMALL_SHARE * prose_size(blocks)):
            blocks = article
    return Content(finish(blocks), page.title())


def prose_size(blocks: list[Block]) -> int:
    """Return the number of characters in the blocks of prose about which there is no doubt."""
    return sum(len(block.text) for block in blocks if block.kind in PROSE and not block.doubts)

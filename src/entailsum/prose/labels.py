"""What the words of a block tell about it, whatever the format. Blocks change in place.

Only strong and local evidence changes a block's kind, which keeps it out of every summary: a row of
dots before a page number, the columns of a table, a page header, or an e-book's own marks. Every
other guess adds a doubt.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise, takewhile

from entailsum.prose.blocks import PROSE, Block
from entailsum.prose.headings import heading_words
from entailsum.prose.punctuation import holds_end_mark, is_closed
from entailsum.prose.scanning import Texts
from entailsum.prose.shapes import has_verb, is_decision, is_mostly_names
from entailsum.prose.speakers import SPEAKER_LABEL
from entailsum.prose.wordlists import any_of, word_list

OPENING = re.compile(  # each group is named for the doubt about a block that opens so
    rf"""(?P<caption>
        {any_of("captions")} \s?[A-Z]?\d+(?:[.-]\d+)*+[a-z]?     # Figure 3: but not Table 2 shows
        (?: [:：|] | \.\s | \s[-–—] | \s[A-Z] | $ )
        | {any_of("picture_keys")} :\s )                         # Photo: Ann Roe
    | (?P<reference> \[[\w+.-]{{1,20}}\] \s+                     # [4] A. Roe   [4] Roe, A.
        (?:[A-Z][\w-]+,\s)? [A-Z]\. )
    | (?P<label> {any_of("keyword_fields")} \s?[:—–] )           # Keywords: ferries""",
    re.VERBOSE,
)
DOTS_AND_PAGE = re.compile(  # Boats . . . . . 12
    r"(?<!\.)(?<!\. )(?:\. ?){5,}+\s*(?:\d+|[ivx]+)\b(?! [a-z])"
)
E_BOOK_START = ("*** START OF TH", "***START OF TH")
E_BOOK_END = ("*** END OF TH", "***END OF TH", "End of the Project Gut", "End of Project Gut")
E_BOOK_MARKS = E_BOOK_START + E_BOOK_END
YEAR_OR_LINK = re.compile(r"\b(?:19|20)\d\d|://|www\.")
WITHOUT_NUMBERS = str.maketrans("", "", "0123456789 ")
FRONT_MATTER = 2000  # the most characters that stand before a paper's abstract
LONGEST_ENTRY = 600  # characters, in a list of references
LONGEST_CONTENTS_LINE = 120  # characters
LONGEST_GAP = 2  # blocks that do not look like entries, before a list of entries is over
FEWEST_PAGE_HEADERS = 3


def is_caption(text: str) -> bool:
    """Return True if the text opens as a caption does, with "Figure 3:" or "Photo:", say."""
    opening = OPENING.match(text)
    return opening is not None and opening.lastgroup == "caption"


def add_doubt(block: Block, name: str) -> None:
    if block.kind in PROSE:
        block.doubts = block.doubts | {name}


def label_by_words(blocks: list[Block]) -> None:
    """Label the blocks whose own words show what they are."""
    texts = Texts([block.text for block in blocks])
    for i in texts.holding([".....", ". . ."]):
        if blocks[i].kind in (*PROSE, "heading") and DOTS_AND_PAGE.search(blocks[i].text):
            blocks[i].kind = "contents"
    label_columns(blocks)
    label_e_book(blocks)
    for block in blocks:
        opening = OPENING.match(block.text)
        if opening and opening.lastgroup:
            if block.kind == "heading" and opening.lastgroup == "caption":
                block.kind = "caption"
            add_doubt(block, opening.lastgroup)


def label_columns(blocks: list[Block]) -> None:
    """Find the rows of tables and the page headers, by the wide gaps in their lines.

    A page header recurs with only its numbers changed, and never twice in a row.
    """
    places = defaultdict(list)
    for i, block in enumerate(blocks):
        if block.kind == "paragraph" and not is_closed(block.text) and has_columns(block.text):
            places[block.text.translate(WITHOUT_NUMBERS)].append(i)
    for alike in places.values():
        are_apart = all(later - earlier > 1 for earlier, later in pairwise(alike))
        is_page_header = are_apart and len(alike) >= FEWEST_PAGE_HEADERS
        for i in alike:
            blocks[i].kind = "boilerplate" if is_page_header else "table"


def has_columns(text: str) -> bool:
    """Return True if a text has a wide gap inside a line, and is no sentence or speaker's turn."""
    has_gap = any("   " in line or "\t" in line for line in map(str.strip, text.split("\n")))
    if not has_gap or holds_end_mark(text):
        return False
    return not SPEAKER_LABEL.match(text) and not has_verb(text)


def label_e_book(blocks: list[Block]) -> None:
    """Project Gutenberg marks where a book starts and ends. What stands outside is boilerplate."""
    first = 0
    last = len(blocks)
    for i, block in enumerate(blocks):
        if block.text.startswith(E_BOOK_MARKS) and "gutenberg" in block.text.lower():
            if block.text.startswith(E_BOOK_START):
                first = i + 1
            else:
                last = min(last, i)
    for block in blocks[:first] + blocks[last:]:
        block.kind = "boilerplate"


def label_by_place(blocks: list[Block]) -> None:
    """Label the blocks that stand before an abstract, or under "References" and the like."""
    label_front_matter(blocks)
    for i, block in enumerate(blocks):
        if block.kind == "heading":
            label_section(blocks, i)
    label_outer_lines(blocks)


def label_outer_lines(blocks: list[Block]) -> None:
    """Doubt the dates, bylines and addresses above the first sentence and below the last.

    Between the sentences, such a line may be what the document has to say.
    """
    head = list(takewhile(is_no_sentence, blocks))
    if len(head) == len(blocks):
        return
    foot = list(takewhile(is_no_sentence, reversed(blocks)))
    for block in head:
        if block.text.partition(":")[0] in word_list("header_fields"):
            add_doubt(block, "label")
    for block in head + foot:
        if is_bare_label(block):
            add_doubt(block, "label")


def is_no_sentence(block: Block) -> bool:
    is_prose = block.kind in PROSE and not block.doubts
    return not (is_prose and is_closed(block.text)) or is_mostly_names(block.text)


def is_bare_label(block: Block) -> bool:
    """Return True if a line is only names and numbers, like a date, a byline or an address."""
    if block.kind != "paragraph" or is_closed(block.text):
        return False
    if block.speaker or SPEAKER_LABEL.match(block.text):  # such as "Balance: $5,400"
        return False
    return is_mostly_names(block.text) and not is_decision(block.text)


def label_front_matter(blocks: list[Block]) -> None:
    """Doubt what stands before a paper's abstract."""
    seen = 0
    for i, block in enumerate(blocks):
        if seen > FRONT_MATTER:
            return
        if block.section.lower() == "abstract":
            for earlier in blocks[:i]:
                add_doubt(earlier, "front")
            return
        seen += len(block.text)


def label_section(blocks: list[Block], at: int) -> None:
    """Doubt the blocks under the heading at ``at``, for as long as they look like its entries."""
    heading = blocks[at]
    name = heading_words(heading.text)
    for doubt, is_entry in ENTRIES.items():
        is_whole_licence = at == 0 and "licen" in name
        if name not in word_list(f"{doubt}_headings") or is_whole_licence:
            continue
        gap = 0
        for i in range(at + 1, len(blocks)):
            block = blocks[i]
            if gap > LONGEST_GAP or (block.kind == "heading" and block.level <= heading.level):
                break
            if is_entry(block.text):
                add_doubt(block, doubt)
                gap = 0
            elif block.kind in PROSE:
                gap += 1


def is_reference(text: str) -> bool:
    """Return True if a short block has names and a year or link, or is no sentence."""
    if len(text) > LONGEST_ENTRY:
        return False
    if not is_closed(text) or is_mostly_names(text):
        return True
    opens_with_names = is_mostly_names(" ".join(text.split()[:2]))
    return opens_with_names and bool(YEAR_OR_LINK.search(text))


def is_contents_line(text: str) -> bool:
    return len(text) <= LONGEST_CONTENTS_LINE and not is_closed(text)


def is_like_notice(text: str) -> bool:
    """Return True if the text has a word of thanks or of a licence."""
    lower_case = text.lower()
    return any(part in lower_case for part in word_list("notice_words"))


ENTRIES: dict[str, Callable[[str], bool]] = {  # for each doubt, what an entry looks like
    "reference": is_reference,
    "footnote": lambda text: True,
    "contents": is_contents_line,
    "notice": is_like_notice,
}

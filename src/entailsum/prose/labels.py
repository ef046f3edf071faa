"""What the words of a block tell about its kind, whatever the format. Blocks change in place."""

import re
from collections import Counter
from typing import cast

from entailsum.prose.blocks import PROSE, Block, Kind
from entailsum.prose.layout import FULL_STOP, SPEAKER, UNFINISHED

END_MARK = re.compile(r"""([.!?…。！？．।॥؟۔։።]|[—-]["”])([\s"'”’»«“)\]」』*_]|\[[\w ,–-]*\])*$""")
OPENING = re.compile(  # each group is named for the kind of block that starts so
    r"""(?P<caption> (Fig(ure|ura|\.)|FIG(URE|\.)|Tab(le|la|elle|leau)|TABLE|Chart|Abb(ildung|\.)
        |Listing|Рис\.|图|表) \s?[A-Z]?\d+([.-]\d+)*+[a-z]? ([:：|]|\.\s|\s[-–—]|\s[A-Z]|$)
        | (Photo(graph)?|Image|Sources?|Credit|Pictured|(Clockwise\sf|F)rom\s(top|left)):\s )
    | (?P<reference> \[[\w+.-]{1,20}\]\s+[A-Z"“].{,500}(\b(19|20)\d\d[a-z]?[.,)]|://)
        | (\[\d+\]\s?)?\^[\s\[] )
    | (?P<boilerplate> (Key\s?[Ww]ords|Index\sTerms)\s?[:—–]
        | (From|To|Cc|Date|Sent|Subject):\s[^\n]{,100}(?<!\.)$ )""",
    re.VERBOSE | re.DOTALL,
)
DOT_LEADER = re.compile(r"(?<!\.)(?<!\. )((\. ?){5,}+\s*(\d+|[ivx]+)\b|(\. ?){9})")
# A quick test, made before the slow one below.
NOTICE_WORD = re.compile(
    r"©|Copyright|COPYRIGHT|Permission|WARRANT|cen[sc]|buted|rved|demark|ware[:;]"
)
NOTICE = re.compile(
    r"^\W*copyright\W+(c\W+)?\d|©|all rights reserved|is free software[:;]|warranty of any kind"
    r"|without any warranty|permission (is (hereby )?granted|to make digital)|^licen[sc]ed under"
    r"|\bthis \w+ (is|may be) (\w+ ){,2}(redistributed|(licen[sc]ed|distributed|released|used) und)"
    r"|(copy|terms|text) of the gnu [\w ]{,30}licen[sc]e|all trademarks|registered trademarks? of",
    re.IGNORECASE,
)
SECTIONS: dict[Kind, tuple[str, str]] = {  # a heading, and what the entries under it look like
    "reference": (
        r"(\w+ )?references|bibliogra\w+|\w+ cited|literatur(verzeichnis)?|refer[eê]ncias|参考文献"
        r"|(foot|end)notes|further reading|external links|see also",
        r"(?!.{600})(\[|.*(\b(19|20)\d\d|://|www\.|[^.:]$))",
    ),
    "contents": (
        r"(table of )?contents|list of (figure|table)s|inhalt|índice|目录",
        r".{,120}[^.:]$",
    ),
    "boilerplate": (
        r"acknowledge?ments?|copyright( notice)?|legal notices?|status of this memo"
        r"|(appendix \w\W+)?(the )?(gnu [\w ]+|apache|mit|bsd) licen[sc]e",
        r".*(thank|grate|support|fund|acknowl|copyright|licen|trademark|draft|memo|docum)",
    ),
}
ABSTRACT = re.compile(r"(Abstract|ABSTRACT)($|[.:—–])")
E_BOOK = re.compile(r"\*\*\* ?(START|END) OF TH\w+ PROJECT GUTENBERG|End of .{,4}Project Gutenberg")
FRONT_MATTER = 2000  # the most characters that stand before a paper's abstract
# Up to 12 words, with no sign of code or of more to come.
HEADING = re.compile(r"(?=.{,120}$)(?!.*(: |   |[<>{}=_]|[,;:：]$|\([^)]*$))\w\S*( +\S+){,11}")
NUMBERED = re.compile(r"(?:[A-Z]|\d+)((?:\.\d+)+)\b|\d|Chapter|CHAPTER|Part |Appendix")
COLUMNS = re.compile(r"\S( {3}|\t)")
NO_NUMBERS = str.maketrans("", "", "0123456789 ")
TWO_PLAIN_WORDS = re.compile(r" [a-z]+ [a-z]{4}")
IN_TITLES = frozenset("a an and at by et for from in of on or the to v. with".split())  # noqa: SIM905


def add_labels(blocks: list[Block]) -> None:
    """Find the captions, references, contents lines, notices and headings among the prose."""
    has_headings = any(block.kind == "heading" for block in blocks)
    has_sentences = any(has_end_mark(block.text) and not block.text.isupper() for block in blocks)
    repeats = Counter(b.text.translate(NO_NUMBERS) for b in blocks if "   " in b.text[:80])
    for i, block in enumerate(blocks):
        text = block.text
        if block.kind not in (*PROSE, "heading"):
            continue
        if (". ." in text or "....." in text) and DOT_LEADER.search(text):
            block.kind = "contents"
        elif opening := OPENING.match(text):
            block.kind = cast(Kind, opening.lastgroup)
        elif NOTICE_WORD.search(text, 0, 200) and opens_with_notice(text):
            block.kind = "boilerplate"
        elif block.kind == "heading" or has_end_mark(text) or not has_sentences:
            continue
        elif section_kind(text) or (not has_headings and is_heading(blocks, i)):
            block.kind = "heading"
        elif block.kind == "paragraph" and text[-1] not in ":：" and not SPEAKER.match(text):
            if COLUMNS.search(text) and not FULL_STOP.search(text):
                is_page_header = repeats[text.translate(NO_NUMBERS)] > 2
                block.kind = "boilerplate" if is_page_header else "table"
            elif is_mostly_names(text):  # a date, a byline, an address
                block.kind = "boilerplate"
    for heading in [block for block in blocks if block.kind == "heading"]:
        number = NUMBERED.match(heading.text)  # "2.1" is on level 2 or deeper
        depth = (number[1] or "").count(".") + 1 if number else 0
        heading.level = max(heading.level, depth) or 2
    label_front_and_back(blocks)
    label_sections(blocks)


def opens_with_notice(text: str) -> bool:
    """Whether a block's first sentence is a copyright or licence notice."""
    first = re.split(r"(?<=[a-z]{2})[.!?]\s", text, maxsplit=1)[0]
    return bool(NOTICE.search(" ".join(first.split())))


def is_heading(blocks: list[Block], i: int) -> bool:
    """Whether block i, which has no end mark, is a short line that stands above a paragraph."""
    above, block, below = blocks[i - 1], blocks[i], blocks[(i + 1) % len(blocks)]
    ends_list = i > 0 and above.kind == block.kind == "list item" and above.level >= block.level
    if ends_list or i + 1 == len(blocks) or block.text[0].islower() or below.text[0].islower():
        return False
    is_prose = below.kind == "paragraph" and (has_end_mark(below.text) or below.text[-1] == ":")
    return is_prose and bool(HEADING.fullmatch(block.text)) and not UNFINISHED.search(block.text)


def label_front_and_back(blocks: list[Block]) -> None:
    """What stands before a paper's abstract, or round an e-book's own text, is boilerplate."""
    first, last, seen = 0, len(blocks), 0
    for i, block in enumerate(blocks):
        if seen < FRONT_MATTER and not first and ABSTRACT.match(block.text):
            first = i
        elif mark := E_BOOK.match(block.text):
            first, last = (i + 1, last) if mark[1] == "START" else (first, min(last, i))
        seen += len(block.text)
    relabel(blocks[:first] + blocks[last:], "boilerplate")


def label_sections(blocks: list[Block]) -> None:
    """Relabel the entries under "References" and the like, as far as most look like entries."""
    for i, heading in enumerate(blocks):
        kind = section_kind(heading.text) if heading.kind == "heading" else None
        if not kind or (i == 0 and "licen" in heading.text.lower()):  # the text is a licence
            continue
        entry, lead, best, stop = re.compile(SECTIONS[kind][1], re.I | re.DOTALL), 0, 0, i
        for j in range(i + 1, len(blocks)):
            if blocks[j].kind == "heading" and blocks[j].level <= heading.level:
                break
            lead += 1 if blocks[j].kind == kind or entry.match(blocks[j].text) else -1
            if lead >= max(best, 1):
                best, stop = lead, j + 1
        relabel(blocks[i:stop], kind)


def section_kind(heading: str) -> Kind | None:
    """The kind of the blocks under this heading, if they are not prose."""
    words = heading.strip("0123456789.: \n")
    return next((k for k, (name, _) in SECTIONS.items() if re.fullmatch(name, words, re.I)), None)


def relabel(blocks: list[Block], kind: Kind) -> None:
    """Give the prose among these blocks another kind."""
    for block in blocks:
        block.kind = kind if block.kind in PROSE else block.kind


def has_end_mark(text: str) -> bool:
    """Whether a text closes with a full stop or another end mark."""
    return text[-1] == "." or bool(END_MARK.search(text[-30:]))


def is_mostly_names(text: str) -> bool:
    """Whether a text is nearly all capitals and numbers, like a title, address or citation."""
    if TWO_PLAIN_WORDS.search(text):
        return False
    words = text.split()
    plain = [w for w in words if w[0].isalpha() and not w[0].isupper() and w not in IN_TITLES]
    return len(plain) < len(words) / 8

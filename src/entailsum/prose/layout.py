"""Plain text to blocks: the paragraphs, headings and list items that no sentence runs across.

A blank line always ends a block. A single line break is the hard case: the writer may have
meant it, or an editor may have put it there to keep the line short.
"""

import re
from collections.abc import Iterator

Span = tuple[int, int]

# Words that have a capital only when they open a sentence.
OPENERS = frozenset(
    """The This That These Those There Then It Its He She We They You His Her Our Their My In On At
    As If But And So Yet For When While What Why How After Before However Some Most All Many Both
    An A Der Die Das Ein Eine Er Es Wir Ich Im Am Dann Danach Doch Aber Auch Seine Diese El Los Las
    Pero Les Il Elle Nous Mais Это Он Она Они Мы Но Затем Потом""".split()  # noqa: SIM905
)
PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")
MARKER = re.compile(  # bullets, numbers, letters, check boxes and time stamps
    r"(?:[•◦▪●■‣・]\s*|\d\d?、|(?:[-–*+·]|#{1,6}|\d{1,3}(?:\.\d\d?)*[.)]|\(\d\d?\)|\[[ xX]\]"
    r"|\(?(?:[a-z]|[ivx]{2,4})\)|(?:[a-h]|[IVX]{2,4})\.(?!\s\w\.)"
    r"|[\[(]\d\d?:[\d:.]+[\])]|\d\d:\d\d:\d\d)\s+){1,3}"
)
SPEAKER = re.compile(r"[A-ZÀ-ÞА-Я][\w.'-]*(?: [A-ZÀ-ÞА-Я\d(\[][\w.:')\]-]*){0,3}:\s")
SPEAKER_NAME = r"[A-Z][\w.'-]*(?: [A-Z\d][\w.'-]*){0,3}"  # as in "Ann Roe" or "Speaker 2"
UNFINISHED = re.compile(
    r"(?:,|，|、|\w-|\s(?:the|an?|of|to|and|or|by|with|from|at|his|its|am|im|de))$"
)
FULL_STOP = re.compile(r"[.!?](?!\w)|[。！？।؟]")
RUN_ON = re.compile(r"\n[ \t]*[a-zß-ÿα-ωа-я]")
CASELESS = re.compile(r"[\u0590-\u1cff\u3040-\ud7ff]")  # Hebrew, Arabic, Indic, East Asian
WORD = re.compile(r"[^\W_]")
PAUSE = re.compile(r"[,;.!?](?!\w)|[，、；。،]")
PIECE = re.compile(  # about 10 to 30 words, up to a pause or a linking word if there is one
    r"\S.{0,159}$|\S.{60,160}?(?:[,;，、；\u0e01-\u0e5b](?=\s)|[，、；]"
    r"|(?=\s(?:and|but|so|then|because|okay|now|if|when)\s))|\S.{0,160}(?=\s)|\S.{0,160}(?!\W)|\S+",
    re.DOTALL,
)
UNPUNCTUATED, PER_PAUSE, LONGEST = 300, 500, 2000  # characters that one sentence may have
SHORT, FULL = 0.65, 0.9  # shares of the usual width of a paragraph's lines
WIDEST_WRAP = 160  # characters
FEW_LINES = 5  # too few to show whether they are wrapped


def block_spans(text: str) -> Iterator[Span]:
    """Where each block starts and ends, list marker included. Lines end in ``\\n``."""
    may_wrap = bool(RUN_ON.search(text)) or text.count("\n") + 1 < FEW_LINES
    for paragraph in PARAGRAPH.finditer(text):
        start, end = paragraph.span()
        if "\n" in paragraph[0]:
            lines, position = paragraph[0].split("\n"), start
            for above, is_break in zip(lines, meant_breaks(lines, may_wrap), strict=False):
                position += len(above) + 1
                if is_break:
                    yield start, position - 1
                    start = position
        yield start, end


def meant_breaks(raw_lines: list[str], may_wrap: bool) -> Iterator[bool]:
    """For each line break in a paragraph, whether it ends a block."""
    lines = [line.strip() for line in raw_lines]
    width = sorted(map(len, lines))[len(lines) * 4 // 5]  # a few long lines do not count
    wrapped = looks_wrapped(lines, width, may_wrap)
    markers = list(map(MARKER.match, lines))
    is_list = len(markers) - markers.count(None) > 1
    in_item, fresh = bool(markers[0]), True  # fresh: the line above opens a sentence

    for i in range(1, len(lines)):
        above, line, marker = lines[i - 1], lines[i], markers[i]
        closed = above[-1] in '.!?:"”。'
        short = len(above) < SHORT * width and len(above) + line.find(" ") < FULL * width
        if not (WORD.search(line) and WORD.search(above)):
            meant = len(line) > 2  # a rule of dashes or stars
        elif marker and is_list and (in_item or line[0] == "1" or not line[0].isdigit()):
            meant = True  # the next item of a list
        elif (line[0].islower() or line[0] in ",;") and not marker:
            heading = fresh and short and (above.istitle() or above.isupper() or above.islower())
            meant = (heading or not wrapped) and not in_item and not UNFINISHED.search(above[-6:])
        elif (wrapped or len(lines) < FEW_LINES) and UNFINISHED.search(above[-6:]):
            meant = False  # nothing ends in "the" or a comma
        elif marker:
            meant = closed or short or not wrapped  # or else a dash or number fell here by chance
        elif in_item:
            opens = line.partition(" ")[0] in OPENERS and not closed
            meant = short or opens or not raw_lines[i][0].isspace()  # later lines are indented
        elif short or width > WIDEST_WRAP or not wrapped:
            meant = True
        else:  # a capital after a full line: a new block, or only a name?
            titled = above.istitle() or (above.isupper() and not line.isupper())
            heading = fresh and titled and not closed and not CASELESS.search(above)
            opens = line.partition(" ")[0] in OPENERS or (closed and line[0] in '"“')
            meant = heading or opens or bool(SPEAKER.match(line) and SPEAKER.match(lines[0]))
        yield meant
        in_item = bool(marker) if meant else in_item
        fresh = meant or closed


def looks_wrapped(lines: list[str], width: int, may_wrap: bool) -> bool:
    """Whether these lines are prose cut to a width, and not one thought to a line."""
    runs_on = any(line[0].islower() for line in lines[1:])
    if any(map(FULL_STOP.search, reversed(lines))):
        caseless = lines[1].isupper() or bool(CASELESS.search(lines[1]))
        return runs_on or caseless or (may_wrap and len(lines) < FEW_LINES)
    return runs_on and min(map(len, lines[:-1])) > SHORT * width


def pieces(text: str, start: int, end: int) -> list[Span]:
    """One sentence; or none, if it has no word; or several, if it runs on without punctuation."""
    if end - start > UNPUNCTUATED:
        pauses = len(PAUSE.findall(text, start, end))
        if end - start > min(UNPUNCTUATED + PER_PAUSE * pauses, LONGEST):
            found = [piece for piece in PIECE.finditer(text, start, end) if WORD.search(piece[0])]
            return [(piece.start(), piece.start() + len(piece[0].rstrip())) for piece in found]
    return [(start, end)] if text[start].isalnum() or WORD.search(text, start, end) else []

"""The text that a reader sees on a PDF page, as spans: runs of glyphs in one font on one line."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pypdfium2 import PdfPage

from entailsum.readers.pdf.characters import COMBINING_ACCENTS
from entailsum.readers.pdf.fonts import Font, Style
from entailsum.readers.pdf.glyphs import Glyphs, read_glyphs
from entailsum.readers.pdf.hidden import without_hidden
from entailsum.readers.pdf.objects import Objects
from entailsum.readers.pdf.placing import Places, place
from entailsum.readers.pdf.right_to_left import has_right_to_left_code
from entailsum.readers.pdf.shapes import Rules, Shapes, bulleted, find_rules

# These are in font sizes.
TOUCHING = 0.03
WORD_GAP = 0.15  # the narrowest space
PHRASE_GAP = 0.7  # a wider gap may part two columns or cells
LINE_LENGTH = 1e5  # points: longer than any line
SCRIPT_SHIFTS = np.arange(-2, 6)  # points by which lowered or raised text may leave its line

# A "cell" is guessed to be in a table without rules. A "row" is a whole row of a table.
Role = Literal["text", "boilerplate", "cell", "row"]


@dataclass(slots=True)
class Span:
    """Text on one line. Lengths are in points, and ``base``, the baseline, grows downward.

    Spans grow as they are joined: first into phrases, and then into whole lines.
    """

    text: str
    left: float
    right: float
    base: float
    size: float
    height: float  # how far down the page it is, from 0 to 1
    first: int  # the numbers of its first and last glyphs, in the order of drawing
    last: int
    font: str  # the name of the font of most of it
    style: Style  # the style of all its words, or "" if they differ
    role: Role = "text"
    has_note_mark: bool = False  # it starts with a raised mark, as a footnote does
    bold_start: str = ""  # the bold words that come before its other words
    cells: tuple[tuple[str, str], ...] = ()  # for a row: each cell's header and text


def read_spans(page: PdfPage, objects: Objects) -> tuple[list[Span], Rules]:
    """Return the spans and the rules of a page. Glyphs that cannot be seen become spaces."""
    text_page = page.get_textpage()
    glyphs, fonts = read_glyphs(text_page, objects)
    glyphs = without_hidden(text_page, glyphs, objects)
    if not len(glyphs):
        return [], Rules([], [])
    places, shapes = place(page, glyphs, objects)
    attach_accents(glyphs, places)
    return cut_into_spans(glyphs, fonts, places, shapes), find_rules(shapes)


def attach_accents(glyphs: Glyphs, places: Places) -> None:
    """Turn each accent that is drawn over the glyph before it into a combining accent."""
    x = places.x
    is_over_previous = (places.left[:-1] < x[1:]) & (x[1:] < places.right[:-1])
    for i in (1 + np.flatnonzero(is_over_previous)).tolist():
        accent = chr(glyphs.code[i])
        if accent in COMBINING_ACCENTS and chr(glyphs.code[i - 1]).isalpha():
            glyphs.code[i] = ord(COMBINING_ACCENTS[accent])


def cut_into_spans(glyphs: Glyphs, fonts: list[Font], places: Places, shapes: Shapes) -> list[Span]:
    """Cut the glyphs into spans wherever the font, the size or the line changes."""
    gaps = np.append(places.left[1:] - places.right[:-1], 0) / places.size
    is_wide_gap = abs(gaps) > PHRASE_GAP
    move_unseen_phrases_away(places, is_wide_gap)
    moves_on = ends_run(places.left)  # the letters of a ligature share one place
    is_cut = ends_run(glyphs.font) | ends_run(places.is_seen)
    is_cut |= ends_run(places.base.round()) | ends_run(places.size.round())
    is_cut |= is_wide_gap & moves_on & ~places.is_watermark
    # Where PDFium's order or spacing cannot be trusted, the pieces are joined by position later.
    is_loose = moves_on if has_right_to_left_code(glyphs.code) else has_hole_after(places, is_cut)
    ends = np.flatnonzero(is_cut | is_loose)
    starts = np.append(0, ends[:-1] + 1)

    codes = np.where(places.is_seen, glyphs.code, ord(" "))
    texts = span_texts(codes, has_space_after(glyphs, gaps) & ~is_loose, starts, ends)
    for i in bulleted(places.left[starts], places.y[starts], places.size[starts], shapes):
        texts[i] = "• " + texts[i]
    span_fonts = [fonts[number] for number in glyphs.font[starts].tolist()]
    columns = (  # in the order of Span's fields
        texts,
        np.minimum.reduceat(places.left, starts).tolist(),
        np.maximum.reduceat(places.right, starts).tolist(),
        places.base[starts].tolist(),
        places.size[starts].tolist(),
        ((places.base[starts] - places.page_top) / places.page_height).tolist(),
        starts.tolist(),
        ends.tolist(),
        [font.name for font in span_fonts],
        [font.style for font in span_fonts],
        np.where(places.is_watermark[starts], "boilerplate", "text").tolist(),
    )
    return list(map(Span, *columns))


def ends_run(values: np.ndarray) -> np.ndarray:
    """Return whether each value is the last of a run of equal values."""
    return np.append(values[1:] != values[:-1], True)


def move_unseen_phrases_away(places: Places, is_wide_gap: np.ndarray) -> None:
    """Move each phrase that is wholly unseen off the page, where it cannot part two words."""
    if places.is_seen.all():
        return
    starts_phrase = np.roll(is_wide_gap | ends_run(places.base.round()), 1)
    phrase = np.cumsum(starts_phrase)
    seen_in_phrase = np.bincount(phrase, places.is_seen)
    places.base[seen_in_phrase[phrase] == 0] = places.page_top - places.page_height


def has_hole_after(places: Places, is_cut: np.ndarray) -> np.ndarray:
    """Return whether text that is drawn at another time stands between each glyph and the next."""
    positions = places.base.round() * LINE_LENGTH + places.x  # these sort by line, then along it
    span_starts = positions[np.roll(is_cut, 1)]
    on_nearby_lines = np.add.outer(span_starts, SCRIPT_SHIFTS * LINE_LENGTH)
    occupied = np.sort(np.append(positions, on_nearby_lines))
    following = np.searchsorted(occupied, positions, "right").clip(max=len(occupied) - 1)
    next_drawn = np.roll(positions, -1)
    return (occupied[following] < next_drawn) & ~is_cut


def has_space_after(glyphs: Glyphs, gaps: np.ndarray) -> np.ndarray:
    """Return whether a space follows each glyph. Between two text objects, the gap decides."""
    overhangs = glyphs.code == ord("f")  # its box reaches across the space
    is_apart = (gaps > TOUCHING) | overhangs
    between_objects = (gaps > WORD_GAP) | (glyphs.is_spaced & is_apart)
    return np.where(ends_run(glyphs.owner), between_objects, glyphs.is_spaced)


def span_texts(
    codes: np.ndarray, is_spaced: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> list[str]:
    """Return the text of each span, given the numbers of its first and last glyphs."""
    pairs = np.column_stack(
        [codes, np.where(is_spaced, ord(" "), 0)]
    )  # a space or a NUL after each
    text = pairs.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    limits = zip((2 * starts).tolist(), (2 * ends + 2).tolist(), strict=True)
    return [text[start:stop].replace("\0", "") for start, stop in limits]

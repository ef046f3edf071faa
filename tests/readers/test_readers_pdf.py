"""PDFs, drawn here line by line from invented text."""

import math
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from entailsum import summarize
from entailsum.pool import pool_sentences
from entailsum.readers import pdf as reader
from entailsum.readers import read_file
from entailsum.readers.pdf import pages as page_reader

FONTS = {  # "\1" draws the fi ligature, and "\2" a glyph with no meaning
    "body": "Times-Roman/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/g7]>>",
    "bold": "Times-Bold/Encoding/WinAnsiEncoding",
    "code": "Courier/Encoding/WinAnsiEncoding",
    "symbol": "Symbol",
    "mislabelled": "SymbolMT/Encoding/WinAnsiEncoding/ToUnicode 3 0 R",
    "signs": "MathematicalPi-One/Encoding/WinAnsiEncoding",
}
PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q"
ALPHABET = "".join(map(chr, [*range(33, 123), *range(0x5D0, 0x5EB)])) + "港口修好了。船回来\uf06d"


def line(x, top, text, size=10, font="body", angle=0, state=""):
    """Font "any" draws the whole ALPHABET, each letter 0.6 of the size wide."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    codes = bytes(33 + ALPHABET.find(c) for c in text) if font == "any" else text.encode("cp1252")
    matrix = f"{cos:f} {sin:f} {-sin:f} {cos:f} {x} {792 - top}"
    return f"q {state} BT /{font} {size} Tf {matrix} Tm <{codes.hex()}> Tj ET Q"


def box(x, top, width, height, grey=0):
    return f"q {grey} g {x} {792 - top - height} {width} {height} re f Q"


def column(x, top, lines, step=12, **style):
    return [line(x, top + step * i, text, **style) for i, text in enumerate(lines)]


def stream(text, entries=""):
    return f"<<{entries}/Length {len(text)}>>\nstream\n{text}\nendstream"


def pdf(path, pages, trailer="", entries="", form=(), form_entries=""):
    fonts = "".join(f"/{k}<</Type/Font/Subtype/Type1/BaseFont/{v}>>" for k, v in FONTS.items())
    fonts += "/any<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding"
    fonts += f"/ToUnicode 3 0 R/FirstChar 32/LastChar 255/Widths[{'600 ' * 224}]>>"
    table = "".join(f"<{32 + i:02x}> <{ord(c):04x}>\n" for i, c in enumerate(" " + ALPHABET))
    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    layer = f"{5 + 2 * len(pages)} 0 R"  # which is switched off
    objects = [
        f"<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[{layer}]/D<</OFF[{layer}]>>>>>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        stream(f"begincmap {len(ALPHABET) + 1} beginbfchar\n{table}endbfchar endcmap"),
        stream("\n".join(form), f"/Subtype/Form/BBox[0 0 612 792]{form_entries}"),
    ]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{entries}/Contents {len(objects) + 2}"
            f" 0 R/Resources<</Font<<{fonts}>>/XObject<</form 4 0 R>>"
            f"/Properties<</off {layer}>>>>>>",
            stream("\n".join(page)),
        ]
    objects.append("<</Type/OCG/Name(Notes)>>")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = (
        f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    )
    path.write_bytes((text + table + end).encode("ascii"))
    return path


def sentences(path):
    """The sentences that are not footnotes."""
    pool = pool_sentences(path)
    pairs = zip(pool.texts, pool.doubts, strict=True)
    return [text for text, doubts in pairs if "footnote" not in doubts]


@pytest.fixture
def read(tmp_path):
    """The reader's result for these pages."""
    return lambda *pages, **more: reader.read_pdf(
        pdf(tmp_path / "a.pdf", pages, **more).read_bytes(), "a.pdf"
    )


@pytest.fixture
def prose(read):
    """The texts of the paragraphs on these pages."""
    return lambda *pages, **more: [
        block.text for block in read(*pages, **more).blocks if block.kind == "paragraph"
    ]


SURVEY = [
    f"On day {day} the team from North Haven counted the {bird} that fed along the {place}."
    for day, (bird, place) in enumerate(
        (bird, place)
        for bird in ("terns", "young gulls", "oystercatchers", "geese", "grey herons", "ducks")
        for place in ("sea wall", "eastern mud flats", "creek", "edge of Long Marsh", "dunes")
    )
]


@pytest.mark.parametrize(("columns", "width"), [(1, 100), (2, 52), (2, 45), (3, 34)])
@pytest.mark.parametrize("step", [12, 24])
def test_sentences_run_across_columns_and_pages(tmp_path, columns, width, step):
    lines, pages = textwrap.wrap(" ".join(SURVEY), width), []
    while lines:
        number = len(pages) + 1
        page = [line(250, 40, "Shore Birds of the Estuary"), line(300, 760, str(number))]
        page += [line(30, 500, "Draft of the spring survey.", size=18, angle=90)]
        for i in reversed(range(columns)):  # the order of drawing must not matter
            page += column(54 + 510 // columns * i, 100, lines[7 * i : 7 * i + 7], step)
        page += [line(54, 700, f"{number} Counts were made at low tide.", size=8)]
        pages.append(page)
        lines = lines[7 * columns :]
    assert sentences(pdf(tmp_path / "a.PDF", pages)) == SURVEY


def test_a_paper_gives_its_abstract_and_body_alone(tmp_path):
    body = textwrap.wrap(" ".join(SURVEY[:12]), 52)
    abstract = "We counted shore birds for a month and found that most of them feed at low tide."
    first = [
        line(180, 80, "Where Do Shore Birds Feed?", size=18, font="bold"),
        line(230, 105, "Estuary Field Station, Dept. of Birds."),
        line(270, 122, "Abstract", font="bold"),
        line(140, 135, abstract, size=9),
        line(54, 170, "1 Introduction", font="bold"),
        *column(54, 184, body[:10]),
        *column(320, 170, ["Table 1: Birds counted at each", "place on the shore."], size=9),
        *column(320, 200, ["Place", "Creek", "Dunes"]),
        *column(420, 200, ["Count", "12.5", "7.0"]),
        *column(320, 250, body[10:]),
    ]
    second = [
        *column(54, 100, ["birds = count(shore).", "print(birds)."], font="code"),
        line(54, 140, "References", font="bold"),
        line(54, 160, "A. Roe. Counting birds on open shores. Shore Notes, 2001."),
        line(54, 190, "A Weather", font="bold"),
        line(54, 210, "It rained on nine days."),
    ]
    pool = pool_sentences(pdf(tmp_path / "a.pdf", [first, second]))
    found = [text for text, doubts in zip(pool.texts, pool.doubts, strict=True) if not doubts]
    assert found == [abstract, *SURVEY[:12], "It rained on nine days."]


def test_broken_words_are_mended_and_real_hyphens_kept(tmp_path):
    lines = [
        "The \1rst long-term count of the estu-",
        "ary was a success, so a second long-",
        "term count will use a better tide-",
        "table from the harbour's own Anglo-",
        "Dutch office, at https://example.",
        "org/tides, with each tide in a table.",
    ]
    assert read_file(pdf(tmp_path / "a.pdf", [column(54, 100, lines)])) == (
        "The first long-term count of the estuary was a success, so a second long-term count will "
        "use a better tide-table from the harbour's own Anglo-Dutch office, at "
        "https://example.org/tides, with each tide in a table."
    )


@pytest.mark.parametrize(
    ("above", "below", "whole"),
    [
        ("state-of-", "the-art", "state-of-the-art"),
        ("state-", "of-the-art", "state-of-the-art"),
        ("third-", "party", "third-party"),
        ("EU-", "Funded", "EU-Funded"),
        ("30-", "metre", "30-metre"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("experi-", "mental", "experimental"),
        ("fully sound success and a success-", "fully", "fully sound success and a successfully"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(prose, above, below, whole):
    page = column(54, 100, [f"The harbour board has bought a {above}", f"{below} crane."])
    assert prose(page) == [f"The harbour board has bought a {whole} crane."]


def test_blocks_have_kinds_levels_and_pages(read):
    first = [
        line(54, 100, "The North Pier", size=20),
        line(54, 130, "1 Repairs", font="bold"),
        line(54, 150, "1.1 Rules", font="bold"),
        line(54, 170, "Crews must not:"),
        *(line(60, 185, "•"), line(80, 185, "moor at the pier")),
        *(box(80, 195, 3.5, 3.5), line(90, 200, "not even at night")),  # as a browser draws it
        line(54, 230, "close(pier)", font="code"),
        line(54, 260, "Figure 1: The pier from the sea."),
        *column(
            54, 600, ["The board has agreed to close the pier to all", "lorries until the ro-"]
        ),
        line(54, 690, "Vans may use it.", size=8),
        line(300, 750, "1"),
    ]
    content = read(first, [line(54, 100, "tten piles have been replaced.")])
    assert content.title == "The North Pier"
    assert [(b.kind, b.level, b.text[:12]) for b in content.blocks] == [
        ("heading", 1, "The North Pi"),
        ("heading", 2, "1 Repairs"),
        ("heading", 3, "1.1 Rules"),
        ("paragraph", 0, "Crews must n"),
        ("list item", 1, "moor at the "),
        ("list item", 2, "not even at "),
        ("code", 0, "close(pier)"),
        ("paragraph", 0, "Figure 1: Th"),
        ("paragraph", 0, "The board ha"),
        ("paragraph", 0, "Vans may use"),
        ("boilerplate", 0, "1"),
    ]
    assert [set(block.doubts) for block in content.blocks[7:10]] == [
        {"caption"},
        set(),
        {"footnote"},
    ]
    block = content.blocks[8]
    assert block.page == 1
    assert [block.text[i - 2 :] for i in block.page_breaks] == ["rotten piles have been replaced."]


def test_cells_whose_rows_no_rule_shows_are_kept_with_a_doubt(read):
    page = [line(54, 100, SURVEY[0])]
    for i, place in enumerate(["Creek", "Dunes", "Marsh"]):
        page += [line(60, 140 + 20 * i, place), line(150, 140 + 20 * i, SURVEY[i + 1])]
    blocks = read(page).blocks
    assert [block.text for block in blocks if not block.doubts] == SURVEY[:1]
    cells = [block.text for block in blocks if block.doubts == {"table"}]
    assert cells == ["Creek", SURVEY[1], "Dunes", SURVEY[2], "Marsh", SURVEY[3]]


NOT = line(54, 100, "The pier will not open in May.", font="any")  # "not" runs from 138 to 156


@pytest.mark.parametrize(
    ("drawing", "more"),
    [
        (box(138, 96.7, 18, 0.6), {}),
        ("138 695 m 156 695 l S", {}),
        ("q 1 0 0 1 100 0 cm /form Do Q", {"form": [box(38, 96.7, 18, 0.6)]}),
        (
            "",
            {
                "entries": "/Annots[<</Subtype/StrikeOut/Rect[138 690 156 700]"
                "/QuadPoints[138 700 156 700 138 690 156 690]>>]"
            },
        ),
    ],
)
def test_struck_out_words_are_dropped(prose, drawing, more):
    assert prose([NOT, drawing], **more) == ["The pier will open in May."]


@pytest.mark.parametrize(
    "drawing", [box(138, 101, 18, 0.6), box(20, 97, 570, 0.5), box(138, 91, 18, 12, grey=0.8)]
)
def test_an_underline_a_long_rule_and_a_highlight_strike_nothing(prose, drawing):
    assert prose([drawing, NOT]) == ["The pier will not open in May."]


@pytest.mark.parametrize(
    "unseen",
    [
        line(54, 130, "Bids are secret.", state="1 g"),
        line(54, 130, "Bids are secret.", state="3 Tr"),
        line(54, 130, "Bids are secret.", size=0.5),
        line(54, 130, "Bids are secret.", state="7 Tr"),
        line(54, 130, "Bids are secret.", state="0.97 g"),
        line(60, 100, "Bids are secret, and lie on the line.", state="1 g"),
        line(50, 100, "Bids are secret, and lie on the line.", state="1 g"),
        line(700, 130, "Bids are secret."),
        line(100, 130, "Bids are secret.", size=20, angle=15),
        line(54, 104, "Bids are secret.", size=40, state="0.85 g"),
    ],
)
def test_unseen_text_and_watermarks_are_not_prose(prose, unseen):
    assert prose([line(54, 100, SURVEY[0]), unseen]) == SURVEY[:1]


SECRET = line(54, 130, "Bids are secret.")


@pytest.mark.parametrize(
    ("hidden", "more"),
    [
        ([SECRET, box(50, 120, 200, 14, grey=1)], {}),
        (["q 0 0 50 792 re W n", SECRET, "Q"], {}),
        (["/OC /off BDC", SECRET, "EMC"], {}),
        (["/OC /off BDC /form Do EMC"], {"form": [SECRET]}),
        (["q 0 0 50 792 re W n /form Do Q"], {"form": [SECRET]}),
        (["/form Do"], {"form": [SECRET], "form_entries": "/OC 7 0 R"}),
        (["/form Do", box(50, 120, 200, 14, grey=1)], {"form": [SECRET]}),
    ],
)
def test_covered_clipped_and_switched_off_text_is_not_read(prose, hidden, more):
    assert prose([line(54, 100, SURVEY[0]), *hidden], **more) == SURVEY[:1]


@pytest.mark.parametrize(
    ("kind", "form", "sentence", "text"),
    [
        ("Widget", line(138, 100, "not", font="any"), "The pier will     open in May.", "not "),
        ("Line", "138 695 m 156 695 l S", "The pier will not open in May.", ""),
        ("Square", box(137, 91, 20, 12), "The pier will not open in May.", "\ufffd" * 3 + " "),
    ],
)
def test_what_is_filled_in_or_drawn_on_a_page_is_part_of_it(prose, kind, form, sentence, text):
    entries = f"/Annots[<</Subtype/{kind}/Rect[0 0 612 792]/AP<</N 4 0 R>>>>]"
    found = prose([line(54, 100, sentence, font="any")], entries=entries, form=[form])
    assert found == [f"The pier will {text}open in May."]


def test_a_numbered_heading_is_no_title(read):
    assert read([line(54, 60, "1. Introduction", size=18), line(54, 100, SURVEY[0])]).title == ""


def test_a_word_typed_over_a_white_patch_replaces_the_old_one(prose):
    patch = [box(137, 91, 20, 12, grey=1), line(138, 100, "now", font="any")]
    assert prose([NOT, *patch]) == ["The pier will now open in May."]


@pytest.mark.parametrize(
    "page",
    [
        [NOT, PICTURE],  # a scan on top of its text
        [NOT, "40 680 m 300 680 l 300 720 l 299 681 l f"],  # its box covers the text; it does not
        ["q 40 680 m 900 680 l 40 900 l W n", NOT, "Q"],
        ["/P <</MCID 0>> BDC", NOT, "EMC"],
    ],
)
def test_text_that_might_have_been_hidden_is_read(prose, page):
    assert prose(page) == ["The pier will not open in May."]


@pytest.mark.parametrize(
    ("before", "top", "script", "after", "text"),
    [
        ("We took log", 102, "2", "8 as true.", "We took log₂8 as true."),
        ("We took CO", 102, "2", " as true.", "We took CO2 as true."),
        ("We dated with ", 96, "14", "C as usual.", "We dated with ¹⁴C as usual."),
        ("We took piles ", 96, "14", " as usual.", "We took piles as usual."),
        ("We took piles", 96, "a", " as usual.", "We took piles as usual."),
    ],
)
def test_raised_and_lowered_text(prose, before, top, script, after, text):
    x = 54 + 6 * len(before) - 3 * before.endswith(" ")
    page = [line(54, 100, before, font="any"), line(x, top, script, size=7, font="any")]
    assert prose([*page, line(x + 4.2 * len(script), 100, after, font="any")]) == [text]


@pytest.mark.parametrize(("behind", "state"), [(box(50, 80, 500, 40), "1 g"), (PICTURE, "3 Tr")])
def test_white_on_black_and_the_ocr_layer_of_a_scan_are_text(prose, behind, state):
    assert prose([behind, line(54, 100, SURVEY[0], state=state)]) == SURVEY[:1]


@pytest.mark.parametrize(
    "damaged",
    [
        [NOT, box(138, 91, 18, 12)],  # a redaction
        [box(138, 91, 18, 12), NOT],
        [NOT, box(138, 91, 18, 12, grey=0.6)],
        [line(54, 100, "The pier will take \2 40 boats in May.")],
        [
            line(54, 100, "The cost of the pier in May is given by"),
            line(200, 120, "c = n + 2"),
            line(54, 140, "where n is the number of piles."),
        ],
    ],
)
def test_a_sentence_that_cannot_be_read_whole_is_left_out_and_noted(tmp_path, damaged):
    path = pdf(tmp_path / "a.pdf", [[*damaged, line(54, 200, SURVEY[0])]])
    summary = summarize(path, words=20, method="lead")
    assert summary.text.strip() == SURVEY[0]
    assert "cannot be read in 1 of its paragraphs" in summary.notes[0]


@pytest.mark.parametrize(
    ("sign", "meaning"),
    [
        (line(114, 100, "-", font="symbol"), "−"),
        (line(114, 100, "m", font="symbol"), "μ"),
        (line(114, 100, chr(33 + ALPHABET.find("m")), font="mislabelled"), "μ"),
        (line(114, 100, "2", font="signs"), "\ufffd"),
        (line(114, 100, "\uf06d", font="any"), "μ"),  # as Word stores it
    ],
)
def test_a_symbol_drawn_after_its_line_keeps_its_place(prose, sign, meaning):
    page = [line(54, 100, "We wrote x 2 on the quay.", font="any"), line(54, 200, "Yes."), sign]
    assert prose(page)[0].replace("µ", "μ") == f"We wrote x{meaning}2 on the quay."


@pytest.mark.parametrize(
    ("end", "start"), [("by Dr.", "Roe last year."), ("in", "Table 2. They were all rotten.")]
)
def test_a_page_may_end_at_an_abbreviation_or_before_a_tables_name(prose, end, start):
    first = f"The piles of the north pier were counted and listed {end}"
    assert prose([line(54, 600, first)], [line(54, 100, start)]) == [f"{first} {start}"]


def test_a_long_file_is_read_in_parts(prose, monkeypatch):
    monkeypatch.setattr(page_reader, "PAGES_AT_ONCE", 2)
    assert prose(*([line(54, 300, text)] for text in SURVEY[:5])) == SURVEY[:5]


def test_text_drawn_twice_is_read_once(prose):
    page = column(54, 100, SURVEY[:7], 30)
    assert prose(page + column(54.4, 100.3, SURVEY[:7], 30)) == SURVEY[:7]


@pytest.mark.parametrize(("cap", "rest"), [("T", "he"), ("A", "nother"), ("A", " good")])
def test_a_drop_cap_starts_its_paragraph(prose, cap, rest):
    lines = [f"{rest.strip()} pier was built of oak, and it has stood", "in good order since then."]
    page = [line(54, 112, cap, size=30), *column(78, 100, lines)]
    assert prose(page) == [
        f"{cap}{rest} pier was built of oak, and it has stood in good order since then."
    ]


@pytest.mark.parametrize("rotation", [0, 90, 270])
@pytest.mark.parametrize("matrix", ["0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -300 700"])
def test_a_turned_page_is_read(prose, matrix, rotation):
    text = " ".join(SURVEY[:3])
    page = [f"{matrix} cm", *column(54, 300, textwrap.wrap(text, 60))]
    assert prose(page, entries=f"/Rotate {rotation}") == [text]


def test_right_to_left_text_is_in_logical_order(prose):
    shown = ["250 הנוק (ןשיה) למנה תצעומ", ".Blue Water תרבחמ םידומע"]  # from left to right
    page = [line(500 - 6 * len(s), 100 + 12 * i, s, font="any") for i, s in enumerate(shown)]
    assert prose(page) == ["מועצת הנמל (הישן) קונה 250 עמודים מחברת Blue Water."]


@pytest.mark.parametrize("vertical", [False, True])
def test_chinese_lines_are_joined_without_spaces(prose, vertical):
    text = "港口修好了。船回来了。" * 3
    places = [(400 - 14 * (i // 17), 100 + 10 * (i % 17)) for i in range(len(text))]
    if not vertical:
        places = [(54 + 6 * (i % 17), 100 + 14 * (i // 17)) for i in range(len(text))]
    assert prose([line(*xy, c, font="any") for xy, c in zip(places, text, strict=True)]) == [text]


def test_threads_read_as_one_does(tmp_path):
    data = pdf(tmp_path / "a.pdf", [column(54, 100, SURVEY[i : i + 5]) for i in range(5)])
    data = data.read_bytes()
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(reader.read_pdf, [data] * 16, ["a.pdf"] * 16))
    assert results == [reader.read_pdf(data, "a.pdf")] * 16


def test_footnote_marks_go_and_powers_stay(tmp_path):
    page = [
        *(line(54, 100, "We saw 10"), line(98, 96, "4", size=7)),
        *(line(104, 100, "birds."), line(127, 96, "2", size=7)),
    ]
    assert read_file(pdf(tmp_path / "a.pdf", [page])) == "We saw 10⁴ birds."


def test_body_lines_that_repeat_are_not_running_heads(tmp_path):
    days = [f"On day {day} the tide came in over the mud flats." for day in range(150)]
    pages = [column(54, 60, days[i : i + 50], step=13) for i in (0, 50, 100)]
    assert sentences(pdf(tmp_path / "a.pdf", pages)) == days


def test_line_numbers_are_dropped(tmp_path):
    lines = textwrap.wrap(" ".join(SURVEY), 90)
    page = column(72, 100, lines) + column(30, 101, map(str, range(len(lines))), size=6)
    assert sentences(pdf(tmp_path / "a.pdf", [page])) == SURVEY


def test_slides_keep_their_fragments(tmp_path):
    points = ["Bird counts", "More terns", "Fewer geese"]
    assert sentences(pdf(tmp_path / "slides", [column(54, 200, points, 60, size=24)])) == points


def test_a_scan_says_so(tmp_path):
    with pytest.raises(ValueError, match="a.pdf .*scanned.*OCR"):
        read_file(pdf(tmp_path / "a.pdf", [[PICTURE, line(300, 760, "1")]]))


def test_pages_without_text_are_noted(tmp_path):
    path = pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])], [PICTURE], []])
    assert "no text on 1 of its 3 pages" in summarize(path).notes[0]


def test_a_locked_file_says_so(tmp_path):
    key = "<" + "ab" * 32 + ">"
    lock = f"/ID[{key}{key}]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>"
    with pytest.raises(ValueError, match="a.pdf is a locked PDF"):
        read_file(pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])]], lock))


@pytest.mark.parametrize("length", [3, 30, 300])
def test_a_damaged_file_says_so(tmp_path, length):
    path = pdf(tmp_path / "a.pdf", [[line(54, 100, SURVEY[0])]])
    path.write_bytes(path.read_bytes()[:length])
    with pytest.raises(ValueError, match="a.pdf is damaged"):
        read_file(path)


def test_too_many_pages_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(page_reader, "MAX_PAGES", 2)
    with pytest.raises(ValueError, match="limit of 2 pages"):
        read_file(pdf(tmp_path / "a.pdf", [[]] * 3))


def test_the_libraries_print_nothing(tmp_path):
    paths = [pdf(tmp_path / "a.pdf", [["/NoColour g", line(54, 100, SURVEY[0])]])]
    paths.append(tmp_path / "a.html")
    paths[1].write_text("<html><body></body></html>", encoding="utf-8")
    code = (
        "import sys, pathlib, entailsum.readers as r\n"
        "for name in sys.argv[1:]: r.read_file(pathlib.Path(name))"
    )
    run = subprocess.run([sys.executable, "-c", code, *paths], capture_output=True, check=True)
    assert run.stdout + run.stderr == b""

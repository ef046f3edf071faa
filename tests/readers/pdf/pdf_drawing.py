"""Small PDFs for the tests, drawn line by line from invented text."""

import math

from entailsum.pool import pool_sentences
from entailsum.readers.pdf import read_pdf

FONTS = {  # "\1" draws the fi ligature, and "\2" a glyph with no meaning
    "body": "Times-Roman/Encoding<</BaseEncoding/WinAnsiEncoding/Differences[1/fi/g7]>>",
    "bold": "Times-Bold/Encoding/WinAnsiEncoding",
    "italic": "Times-Italic/Encoding/WinAnsiEncoding",
    "sans": "Helvetica/Encoding/WinAnsiEncoding",
    "marks": "Times-Roman/Encoding<</Differences[49/onesuperior]>>/ToUnicode 3 0 R",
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


def pdf_bytes(pages, trailer="", entries="", form=(), form_entries="", title=""):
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
    objects += ["<</Type/OCG/Name(Notes)>>", f"<</Title({title})>>"]
    trailer += f"/Info {len(objects)} 0 R"
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    end = (
        f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}\n%%EOF"
    )
    return (text + table + end).encode("ascii")


def pdf(path, pages, trailer=""):
    path.write_bytes(pdf_bytes(pages, trailer))
    return path


def sentences(path):
    """The sentences that are not footnotes."""
    pool = pool_sentences(path)
    pairs = zip(pool.texts, pool.doubts, strict=True)
    return [text for text, doubts in pairs if "footnote" not in doubts]


SURVEY = [
    f"On day {day} the team from North Haven counted the {bird} that fed along the {place}."
    for day, (bird, place) in enumerate(
        (bird, place)
        for bird in ("terns", "young gulls", "oystercatchers", "geese", "grey herons", "ducks")
        for place in ("sea wall", "eastern mud flats", "creek", "edge of Long Marsh", "dunes")
    )
]


def read(*pages, **more):
    """The reader's result for these pages."""
    return read_pdf(pdf_bytes(pages, **more), "a.pdf")


def prose(*pages, **more):
    """The texts of the paragraphs on these pages."""
    return [block.text for block in read(*pages, **more).blocks if block.kind == "paragraph"]

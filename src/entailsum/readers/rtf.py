"""Rich Text Format. striprtf decodes the text, once we have marked in it what striprtf ignores.

striprtf alone would print hidden and deleted text, drop the footnotes, and read 10⁶ as 106.
"""

import re
from collections.abc import Iterator
from html import escape

from striprtf.striprtf import destinations, remove_pict_groups, rtf_to_text, specialchars

from entailsum.prose.blocks import Content
from entailsum.readers.docx.styles import style_tag
from entailsum.readers.markup.pages import Page

TOKEN = re.compile(
    r"""(?P<text> (?: [^\\{}]++ | \\'\w\w | \\u-?\d+ | \\[\\{}~_-] )++ )  # caf\'e9
    | \\ (?P<word> [a-zA-Z]+ | . ) (?P<number> (?<=[a-zA-Z]) -?\d{1,10} )? (?:(?<=\w)\ )?  # \fs24
    | [{}]""",
    re.VERBOSE | re.DOTALL,
)
SYMBOL_FONT = re.compile(r"\\f(\d{1,9})\\[^;]{,200}?[ }]Symbol;")  # \f3\froman\fcharset2 Symbol;
AS_ESCAPES = {code: f"\\'{code:x}" for code in range(128, 256)}  # so that the code page applies
# Unicode's noncharacters stand for our own marks, until the text's brackets have been escaped.
OPEN = "\ufdd0"
CLOSE = "\ufdd1"
END_OF_PARAGRAPH = "\ufdd2"
UNSEEN = {"v", "deleted", "strike", "striked", "*", "pict", "fldinst", "listtext"}
SWITCHES = {"v", "deleted", "strike", "striked", "b", "super", "sub"}  # \b0 switches bold off
RESETS = {
    "plain": {*SWITCHES, "fs", "f"},
    "pard": {"s", "intbl", "outlinelevel", "ls", "ilvl"},
    "trowd": {"trhdr"},
    "nosupersub": {"super", "sub"},
}
KEPT = UNSEEN.union(*RESETS.values())
PUT_OFF = {"footnote": "footnote", "shptxt": "text-box"}  # with their classes in HTML
MARGINS = [f"{place}{side}" for place in ("header", "footer") for side in ("", "l", "r", "f")]
# A note or a text box inside one of these is not read.
HIDES_PUT_OFF = {"v", "deleted", *MARGINS}
PARAGRAPH_ENDS = ("par", "\n", "\r", "sect", "cell", "row")
IN_TABLE = ("part of a cell", "cell", "row")
TAGS = {"super": "sup", "sub": "sub", "b": "b", "trhdr": "b"}  # a row of headers counts as bold
DEEPEST_LEVEL = 6

State = dict[str, int]  # the control words that are in force, with their numbers


def read_rtf(data: bytes, name: str) -> Content:
    """Return the blocks of an RTF document. ``name`` is for messages."""
    damage = f"{name} is damaged or is not RTF: save or export it again"
    if b"{\\rtf" not in data[:20]:
        raise ValueError(damage)
    try:
        source = data.decode()  # RTF should be ASCII, but scripts write it in UTF-8
    except UnicodeError:
        source = remove_pict_groups(data.decode("latin-1")).translate(AS_ESCAPES)
    try:
        text = rtf_to_text("".join(marked(source[source.index("{") :])), errors="replace")
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(damage) from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF stores pairs
    html = escape(text).replace(OPEN, "<").replace(CLOSE, ">")
    for tag in TAGS.values():
        html = html.replace(f"</{tag}><{tag}>", "")
    page = Page("".join(paragraphs(html)))
    return Content(page.blocks(), page.styled_title())


def marked(source: str) -> Iterator[str]:
    """Yield the RTF without its unseen text, and with our tags round the rest."""
    symbol_fonts = set(map(int, SYMBOL_FONT.findall(source)))
    styles: dict[int, str] = {}  # their names, by their numbers
    states: list[State] = [{}]
    waiting: dict[str, list[str]] = {word: [] for word in PUT_OFF}
    for token in TOKEN.finditer(source):
        state = states[-1]
        word = token["word"]
        is_content = token["text"] or word in specialchars or word in PARAGRAPH_ENDS
        put_off = next((word for word in PUT_OFF if word in state), None)
        if not is_content:
            if token[0] == "}" and len(states) == 2:  # the last paragraph needs no \par
                yield from end_paragraph(paragraph_kind("par", state, styles), waiting)
            follow(token, states)
            yield "" if word == "fldinst" else ended(token)  # or striprtf searches for each address
        elif not UNSEEN.isdisjoint(state):
            continue
        elif "destination" in state:  # such as the table of fonts, which striprtf needs
            if "stylesheet" in state and "s" in state:
                styles[state["s"]] = token[0].strip().rstrip(";")
            yield token[0]
        elif put_off:
            waiting[put_off].append(tagged(token, state, symbol_fonts))
        elif word in PARAGRAPH_ENDS:
            yield from end_paragraph(paragraph_kind(word, state, styles), waiting)
            if word == "row":
                state.pop("trhdr", None)
        else:
            yield tagged(token, state, symbol_fonts)


def ended(token: re.Match[str]) -> str:
    """Return a token, with a space after a control word so that no text can run into it."""
    is_control_word = (token["word"] or "").isalpha()
    return token[0].rstrip(" ") + " " if is_control_word else token[0]


def follow(token: re.Match[str], states: list[State]) -> None:
    """Change the states of the open groups as a brace or a control word says."""
    state = states[-1]
    word = token["word"]
    if token[0] == "{":
        states.append(dict(state))
    elif token[0] == "}" and len(states) > 1:
        states.pop()
    elif word in RESETS:
        states[-1] = {name: state[name] for name in state.keys() - RESETS[word]}
    elif word in PUT_OFF and HIDES_PUT_OFF.isdisjoint(state):
        states[-1] = {word: 0}
    elif word in SWITCHES and token["number"] == "0":
        state.pop(word, None)
    elif word in KEPT:
        state[word] = int(token["number"] or 0)
    elif word in (*MARGINS, "stylesheet"):
        state.update({"destination": 0, word: 0})
    elif word in destinations or word in ("fonttbl", "colortbl"):
        state["destination"] = 0


def tagged(token: re.Match[str], state: State, symbol_fonts: set[int]) -> str:
    """Return a piece of text in the tags for its look."""
    if token["word"] in ("line", *PARAGRAPH_ENDS):
        return f"{OPEN}br{CLOSE}"
    text = ended(token).replace("\r", "").replace("\n", "")
    if state.get("f") in symbol_fonts:
        text = f"{OPEN}font face=Symbol{CLOSE}{text}{OPEN}/font{CLOSE}"
    tag = next((TAGS[word] for word in TAGS if word in state), None)
    if tag:
        text = f"{OPEN}{tag}{CLOSE}{text}{OPEN}/{tag}{CLOSE}"
    if "fs" in state and tag not in ("sup", "sub"):
        text = f"{OPEN}span data-size={state['fs'] / 2}{CLOSE}{text}{OPEN}/span{CLOSE}"
    return text


def end_paragraph(kind: str, waiting: dict[str, list[str]]) -> Iterator[str]:
    """Yield a mark that says what the paragraph before it was, and then its notes."""
    yield f"{END_OF_PARAGRAPH}{kind}{END_OF_PARAGRAPH}"
    for source, pieces in waiting.items():
        if pieces and kind not in IN_TABLE:
            yield from pieces
            yield f"{END_OF_PARAGRAPH}p class={PUT_OFF[source]}{END_OF_PARAGRAPH}"
            pieces.clear()


def paragraph_kind(word: str, state: State, styles: dict[int, str]) -> str:
    """Return the HTML tag for the paragraph that this word ends, or its place in a table."""
    if word in IN_TABLE:
        return word
    if "intbl" in state:
        return "part of a cell"
    tag = style_tag(styles.get(state.get("s", 0), "")).strip("<>")
    if tag != "p":
        return tag
    if state.get("outlinelevel", -1) in range(DEEPEST_LEVEL):
        return f"h{state['outlinelevel'] + 1}"
    depth = min(state.get("ilvl", 0), DEEPEST_LEVEL) + 1 if "ls" in state else 0
    return f"{CLOSE}{OPEN}".join(["ul", "li"] * depth + ["p"])


def paragraphs(html: str) -> Iterator[str]:
    """Yield each paragraph in the tags that the mark after it names, and rows in their tables."""
    pieces = (html + f"{END_OF_PARAGRAPH}p").split(END_OF_PARAGRAPH)
    previous = "p"
    for text, kind in zip(pieces[::2], pieces[1::2], strict=False):
        if (kind in IN_TABLE) != (previous in IN_TABLE):
            yield "<table>" if kind in IN_TABLE else "</table>"
        if kind == "row":
            yield "</tr>"
        elif kind not in IN_TABLE:
            yield f"<div><{kind}>{text}</div>"
        elif previous == "part of a cell":
            yield f"<p>{text}</p>"
        else:
            yield f"<td><p>{text}</p>"
        previous = kind

"""Rich Text Format. striprtf decodes the text, once we have marked in it what striprtf ignores.

striprtf alone would print hidden and deleted text, drop the footnotes, and read 10⁶ as 106.
"""

import re
from collections.abc import Iterator
from html import escape

from striprtf.striprtf import destinations, remove_pict_groups, rtf_to_text, specialchars

from entailsum.prose.blocks import Content
from entailsum.readers.markup.pages import Page

TOKEN = re.compile(
    r"""(?P<text> (?: [^\\{}]++ | \\'\w\w | \\u-?\d+ | \\[\\{}~_-] )++ )  # caf\'e9
    | \\ (?P<word> [a-zA-Z]+ | . ) (?P<number> (?<=[a-zA-Z]) -?\d{1,10} )? (?:(?<=\w)\ )?  # \fs24
    | [{}]""",
    re.VERBOSE | re.DOTALL,
)
SYMBOL_FONT = re.compile(r"\\f(\d{1,9})\\[^;]{,200}?[ }]Symbol;")  # \f3\froman\fcharset2 Symbol;
AS_ESCAPES = {code: f"\\'{code:x}" for code in range(128, 256)}  # so that the code page applies
# These stand for the brackets of our own tags, until the text's brackets have been escaped.
OPEN, CLOSE, END_OF_PARAGRAPH = "\x01", "\x02", "\x03"
UNSEEN = {"v", "deleted", "strike", "striked", "*", "pict", "fldinst", "listtext"}
SWITCHES = {"v", "deleted", "strike", "striked", "b", "super", "sub"}  # \b0 switches bold off
RESETS = {
    "plain": {*SWITCHES, "fs", "f"},
    "pard": {"intbl", "outlinelevel", "ls", "ilvl"},
    "nosupersub": {"super", "sub"},
}
KEPT = UNSEEN.union(*RESETS.values())
PUT_OFF = {"footnote": "footnote", "shptxt": "text-box"}  # with their classes in HTML
PARAGRAPH_ENDS = ("par", "\n", "\r", "sect", "cell", "row")
TAGS = {"super": "sup", "sub": "sub", "b": "b"}
DEEPEST_LEVEL = 6

State = dict[str, int]  # the control words that are in force, with their numbers


def read_rtf(data: bytes, name: str) -> Content:
    """Return the blocks of an RTF document. ``name`` is for messages."""
    damage = f"{name} is damaged or is not RTF: save or export it again"
    if b"{\\rtf" not in data[:20]:
        raise ValueError(damage)
    try:
        source = remove_pict_groups(data.decode("latin-1")).translate(AS_ESCAPES)
        text = rtf_to_text("".join(marked(source[source.index("{") :])), errors="replace")
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(damage) from error
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # RTF stores pairs
    html = escape(text).replace(OPEN, "<").replace(CLOSE, ">")
    for tag in TAGS.values():
        html = html.replace(f"</{tag}><{tag}>", "")
    return Content(Page("".join(paragraphs(html))).blocks())


def marked(source: str) -> Iterator[str]:
    """Yield the RTF without its unseen text, and with our tags round the rest."""
    symbol_fonts = set(map(int, SYMBOL_FONT.findall(source)))
    states: list[State] = [{}]
    waiting: dict[str, list[str]] = {word: [] for word in PUT_OFF}
    for token in TOKEN.finditer(source):
        state = states[-1]
        word = token["word"]
        is_content = token["text"] or word in specialchars or word in PARAGRAPH_ENDS
        put_off = next((word for word in PUT_OFF if word in state), None)
        if not is_content:
            if token[0] == "}" and len(states) == 2:  # the last paragraph needs no \par
                yield from end_paragraph("par", state, waiting)
            follow(token, states)
            yield token[0]
        elif not UNSEEN.isdisjoint(state):
            continue
        elif "destination" in state:  # such as the table of fonts, which striprtf needs
            yield token[0]
        elif put_off:
            waiting[put_off].append(tagged(token, state, symbol_fonts))
        elif word in PARAGRAPH_ENDS:
            yield from end_paragraph(word, state, waiting)
        else:
            yield tagged(token, state, symbol_fonts)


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
    elif word in PUT_OFF:
        states[-1] = {word: 0}
    elif word in SWITCHES and token["number"] == "0":
        state.pop(word, None)
    elif word in KEPT:
        state[word] = int(token["number"] or 0)
    elif word in destinations or word in ("fonttbl", "colortbl"):
        state["destination"] = 0


def tagged(token: re.Match[str], state: State, symbol_fonts: set[int]) -> str:
    """Return a piece of text in the tags for its look."""
    if token["word"] in ("line", *PARAGRAPH_ENDS):
        return f"{OPEN}br{CLOSE}"
    text = token[0].replace("\r", "").replace("\n", "")
    if state.get("f") in symbol_fonts:
        text = f"{OPEN}font face=Symbol{CLOSE}{text}{OPEN}/font{CLOSE}"
    tag = next((TAGS[word] for word in TAGS if word in state), None)
    if tag:
        text = f"{OPEN}{tag}{CLOSE}{text}{OPEN}/{tag}{CLOSE}"
    if "fs" in state and tag not in ("sup", "sub"):
        text = f"{OPEN}span data-size={state['fs'] / 2}{CLOSE}{text}{OPEN}/span{CLOSE}"
    return text


def end_paragraph(word: str, state: State, waiting: dict[str, list[str]]) -> Iterator[str]:
    """Yield a mark that says what the paragraph before it was, and then its notes."""
    kind = "p"
    if word in ("cell", "row") or "intbl" in state:
        kind = word if word in ("cell", "row") else "line"
    elif 0 <= state.get("outlinelevel", DEEPEST_LEVEL) < DEEPEST_LEVEL:
        kind = f"h{state['outlinelevel'] + 1}"
    elif "ls" in state:
        kind = (
            f"ul{CLOSE}{OPEN}li{CLOSE}{OPEN}" * (min(state.get("ilvl", 0), DEEPEST_LEVEL) + 1) + "p"
        )
    yield f"{END_OF_PARAGRAPH}{kind}{END_OF_PARAGRAPH}"
    for source, pieces in waiting.items():
        if pieces and kind not in ("line", "cell", "row"):
            yield from pieces
            yield f"{END_OF_PARAGRAPH}p class={PUT_OFF[source]}{END_OF_PARAGRAPH}"
            pieces.clear()


def paragraphs(html: str) -> Iterator[str]:
    """Yield each paragraph in the tags that the mark after it names, and rows in their tables."""
    pieces = (html + f"{END_OF_PARAGRAPH}p").split(END_OF_PARAGRAPH)
    previous = "p"
    for text, kind in zip(pieces[::2], pieces[1::2], strict=False):
        was_in_table = previous in ("line", "cell", "row")
        if kind == "row":
            yield "</tr>"
        elif kind in ("line", "cell"):
            yield "" if was_in_table else "<table>"
            yield "" if previous == "line" else "<td>"
            yield f"<p>{text}</p>"
        else:
            yield "</table>" if was_in_table else ""
            yield f"<div><{kind}>{text}</div>"
        previous = kind

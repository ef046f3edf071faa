"""Markdown, which markdown-it-py makes HTML."""

import re
from itertools import takewhile
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from entailsum.prose.blocks import Content
from entailsum.prose.markers import MARKER, marker_of
from entailsum.prose.punctuation import is_closed
from entailsum.prose.speakers import SPEAKER_LABEL
from entailsum.readers.markup.pages import Page, with_title_heading

FRONT_MATTER = re.compile(  # YAML or TOML
    r"""\s* (?:---|\+\+\+) [ \t]*\n (?:\#.*\n)*+
    [\w"'-]+ \ * [:=] (?:.*\n)+?        # a key, which text between two rules does not start with
    (?:---|\.\.\.|\+\+\+) [ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)
DIRECTIVE = re.compile(  # what the generators of sites add to Markdown
    r"""^(>\ *)\[![A-Za-z]+\]           # > [!NOTE]
    | ^:::.* | ^\[TOC\] | ^\{%.*%\}$    # ::: tip, [TOC], {% include banner.html %}
    | \ \{\#[\w-]+\}$                   # {#anchor} after a heading
    """,
    re.VERBOSE | re.MULTILINE,
)
PRODUCT = re.compile(r"<em>(?<=[a-z\d]<em>)([\d.]+|[a-z])</em>(?=\d|[a-z]\b)")  # 2*3*4 is not 234
STRUCK = re.compile(r"~(?<!\S~)(?=[^\W\d])([^~\n<>/]*\w)~(?![\w~])")  # GitHub's ~single tildes~
FORMATTING_TAGS = frozenset(
    """a abbr b big br cite code del details div em font h1 h2 h3 h4 h5 h6 i img ins kbd li mark ol
    p q rp rt ruby s small span strike strong sub summary sup time tt u ul var
    """.split()  # noqa: SIM905
)
# If one of these were left open, it would hide or change all that follows.
BLOCKS_TO_CLOSE = ("script", "style", "pre", "textarea", "title", "template")
SPANS_TO_CLOSE = ("s", "del", "q", "sup")
OPENING_TOKENS = 6  # enough for a label in bold and the text after it
MAX_NESTING = 200  # markdown-it-py drops what lies deeper; each level of a list counts twice


def read_markdown(text: str) -> Content:
    """Return the blocks of a Markdown text."""
    title, body = split_front_matter(text)
    body = "\n" + DIRECTIVE.sub(r"\1", body)
    for tag in BLOCKS_TO_CLOSE:
        if f"</{tag}" not in body:
            body = body.replace(f"\n<{tag}", f"\n\\<{tag}")
    parser = make_parser()
    tokens = parser.parse(body)
    for token in tokens:
        keep_as_text(token.children or [])
    keep_ordinals(tokens)
    html = parser.renderer.render(tokens, parser.options, {})
    html = PRODUCT.sub(r"*\1*", STRUCK.sub("", html))
    notes = []
    if any(token.level >= MAX_NESTING - 1 for token in tokens):
        notes.append(f"Text nested over {MAX_NESTING // 2 - 1} deep was not read")
    return Content(with_title_heading(title, Page(html).blocks()), title, notes)


def split_front_matter(text: str) -> tuple[str, str]:
    """Return the title that a text's front matter gives, and the text after the front matter."""
    front = FRONT_MATTER.match(text)
    if not front:
        return "", text
    title = ""
    for line in front[0].split("\n"):
        value = line.removeprefix("title").lstrip()
        if line.startswith("title") and value.startswith((":", "=")):
            title = value[1:].strip("\"' >|")
    return title, text[front.end() :]


def make_parser() -> MarkdownIt:
    """Return a parser of CommonMark and its usual extensions."""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING})
    parser.enable(["table", "strikethrough"])
    parser.use(footnote_plugin).use(admon_plugin).use(tasklists_plugin)
    parser.use(dollarmath_plugin).disable("math_inline")  # "$5 or $6" is not a formula
    parser.add_render_rule("softbreak", soft_break)
    return parser


def keep_as_text(tokens: list[Token]) -> None:
    """Keep tags as the writer's text, as in ``List<String>``, unless they format."""
    closed_later = set()
    for token in reversed(tokens):
        if token.type != "html_inline" or token.content.startswith("<!--"):
            continue
        name = token.content.strip("</>").split()[0].lower()
        if token.content.startswith("</"):
            closed_later.add(name)
        is_left_open = name in SPANS_TO_CLOSE and name not in closed_later
        is_markup = name in FORMATTING_TAGS or "task-list-item" in token.content
        if is_left_open or not is_markup:
            token.type = "text"


def keep_ordinals(tokens: list[Token]) -> None:
    """Give an item its number back if that is part of its sentence, as in "3. Oktober"."""
    for item, line in zip(tokens, tokens[2:], strict=False):  # a paragraph opens between them
        if item.type != "list_item_open" or not item.info or line.children is None:
            continue
        number = f"{item.info}{item.markup} "
        if not marker_of(number + line.content):
            line.children.insert(0, Token("text", "", 0, content=number))


def soft_break(_renderer: Any, tokens: list[Token], index: int, *_: Any) -> str:
    """Keep a line break before a marker that Markdown does not know, or between labelled lines."""
    line = line_at(tokens, index + 1)
    above = tokens[index - 1].content
    may_end_item = is_closed(above) or above.endswith((";", ",", "; and", "; or"))
    is_item = may_end_item and MARKER.match(line)  # such as "(a)" or "iv."
    is_labelled = SPEAKER_LABEL.match(line) and SPEAKER_LABEL.match(line_at(tokens, 0))
    return "<br>" if is_item or is_labelled else "\n"


def line_at(tokens: list[Token], index: int) -> str:
    """Return the first words of the line that starts at this token, without their formatting."""
    opening = tokens[index : index + OPENING_TOKENS]
    return "".join(token.content for token in takewhile(lambda t: t.type != "softbreak", opening))

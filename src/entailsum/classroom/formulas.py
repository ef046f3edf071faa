"""Students' formulas as MathML, which a browser shows without any script.

A marker must never see a formula that the student did not write. latex2mathml silently changes
what it does not know, and browsers know only part of MathML. So only formulas that are made of
the plain pieces listed here are typeset, and every other one is shown as it was typed.
"""

import re
import unicodedata
from xml.etree import ElementTree

from latex2mathml.converter import convert
from latex2mathml.symbols_parser import convert_symbol

MATHML_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "width", "linethickness", "columnalign"),
    *("stretchy", "accent", "form", "fence", "minsize", "maxsize", "movablelimits"),
}
# The commands that may be used, beside those that stand for one symbol, such as \alpha and \le.
COMMANDS = {
    *("frac", "binom", "sqrt", "left", "right", "bar", "hat", "quad", "qquad"),
    *("log", "ln", "exp", "min", "max", "lim"),
    *(",", ";", " ", "\\"),
}
# A command with its argument, as in "\text{if so}", "\mathbb{R}" and "\begin{cases}".
_COMMAND_WITH_NAME = re.compile(
    r"""
      \\ (?: text | mathrm | operatorname ) \{ [\w\ .,:;()'-]+ \}
    | \\ (?: mathbf | mathbb | mathcal ) \{ [A-Za-z] \}
    | \\ (?: begin | end ) \{ (?: align\* | cases | [pb]matrix ) \}
    """,
    re.VERBOSE,
)
_ALIGNED = re.compile(r"(?<=\\begin\{|..\\end\{)align(ed)?(?=\})")  # set as align*: no numbers
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
# What suggests prose between two prices, such as "14 million, but it says " or the "5-" of $5-$9.
_LIKE_PROSE = re.compile(
    r"""
      [^\W\d_]{3}            # a word
    | \A \d .* [\s/,–-] \Z   # an amount, and then what may come before another
    | [%\#$]                 # a sign that TeX does not print
    """,
    re.VERBOSE | re.DOTALL,
)


def typeset(formula: str, display: str) -> str:
    """Return a TeX formula as MathML, or "" if it might not be shown as it was written.

    ``display`` is "inline" or "block".
    """
    formula = _ALIGNED.sub("align*", formula)
    if not _is_plain(formula):
        return ""
    try:
        math = ElementTree.fromstring(convert(formula, display=display))
    except Exception:  # latex2mathml has a kind of error for each mistake
        return ""
    for element in math.iter():
        element.tag = element.tag.rpartition("}")[2]  # HTML needs no namespace
        if element.tag not in MATHML_TAGS or "linebreak" in element.attrib:
            return ""
        if element.tag == "mi" and len(element.text or "") > 1:
            element.tag = "mo"  # an operator has space round it, so "log x" is not "logx"
    return ElementTree.tostring(math, encoding="unicode", method="html")


def _is_plain(formula: str) -> bool:
    rest = _COMMAND_WITH_NAME.sub("?", formula)
    commands = _COMMAND.findall(rest)
    if not all(command in COMMANDS or _is_symbol(command) for command in commands):
        return False
    is_balanced = rest.replace(r"\{", "").count("{") == rest.replace(r"\}", "").count("}")
    return is_balanced and not _LIKE_PROSE.search(_COMMAND.sub("?", rest))


def _is_symbol(command: str) -> bool:
    """Return True if a command stands for one character that is not a mark on another."""
    code_point = convert_symbol(f"\\{command}")
    if not code_point:
        return False
    is_mark = unicodedata.category(chr(int(code_point, 16))).startswith("M")
    return not is_mark and not command.startswith(("over", "under", "math"))

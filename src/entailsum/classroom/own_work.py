"""What a student wrote, apart from what was handed out, as tokens that can be compared.

The tokens ignore what is cheap to change in a copy: the names of variables, comments, strings
and layout in code, and capitals and punctuation in prose.
"""

import builtins
import re
from typing import NamedTuple

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String

from entailsum.classroom.answers import written_cells
from entailsum.classroom.master import Master
from entailsum.classroom.submissions import Cell

LONGEST_CELL = 50_000  # characters that are compared
FEWEST_WORDS_IN_DOCUMENT = 30  # a string this long is a pasted document, so it counts as prose
_WORD = re.compile(r"\b[^\W\d_]+\b")
# These are found by their form, because those of an earlier edition are not in the master.
_CHECK_OR_BLANK = re.compile(
    r"""
      ^ def\ check_ .*\n (?: [\ \t] .*\n | \n )*  # "def check_q1(", and its indented lines
    | ^ check\( .*\n                              # "check(check_q1)"
    | ^ (?: \w+\ =\  | \ + ) \.\.\. \n            # "summary = ..."
    """,
    re.VERBOSE | re.MULTILINE,
)
# What honest answers share: formulas and quotations.
_FORMULA_OR_QUOTATION = re.compile(
    r"""
      \$\$ [^$]+ \$\$
    | \$ (?! \d+ [\ ,.] ) [^$\n]+ \$   # "$x_v$", but not from one price to the next
    | ["“] [^"“”\n]+ ["”]
    | ^ > .*
    """,
    re.VERBOSE | re.MULTILINE,
)


class Token(NamedTuple):
    """A word, or a piece of code, at ``start:end`` in the text with the index ``text``."""

    form: str
    text: int
    start: int
    end: int


class Work(NamedTuple):
    """One author's code or prose. ``quotable`` has the words that the notebook's cells printed."""

    texts: list[str]
    tokens: list[Token]
    quotable: list[str]


def given_lines(master: Master) -> set[str]:
    """Return the lines of code that every student's copy has."""
    solutions = [code for question in master.questions for code in question.solution_code]
    lines = set()
    for cell in master.notebook.cells:
        if cell.cell_type == "code" and cell.source not in solutions and not _is_secret(cell):
            lines.update(cell.source.splitlines())
    for code in solutions:
        lines.update(line for line in code.splitlines() if line.startswith("def "))
    return {line.strip() for line in lines}


def own_code(cells: list[Cell], given: set[str]) -> Work:
    """Return a notebook's code, without the visible checks, the blanks and the ``given`` lines."""
    sources = [cell["source"][:LONGEST_CELL] for cell in cells if cell["cell_type"] == "code"]
    texts = [_CHECK_OR_BLANK.sub("", f"{source}\n").strip() for source in sources]
    tokens: list[Token] = []
    for index, text in enumerate(texts):
        lines = text.split("\n")
        own_lines = [" " * len(line) if line.strip() in given else line for line in lines]
        tokens += _code_tokens("\n".join(own_lines), index)
    return Work(texts, tokens, [])


def as_typed(work: Work) -> Work:
    """Return the same code, with its names and strings as they were typed."""
    tokens = [t._replace(form=work.texts[t.text][t.start : t.end]) for t in work.tokens]
    return work._replace(tokens=tokens)


def own_prose(master: Master, cells: list[Cell]) -> Work:
    """Return the written answers, and any document that is pasted into the code beside them."""
    texts: list[str] = []
    for question in master.manual_questions:
        for cell in written_cells(master, question, cells):
            source = cell["source"][:LONGEST_CELL]
            texts += _pasted_documents(source) if cell["cell_type"] == "code" else [source]
    tokens = []
    for index, text in enumerate(texts):
        unquoted = _FORMULA_OR_QUOTATION.sub(lambda match: " " * len(match[0]), text)
        for word in _WORD.finditer(unquoted):
            tokens.append(Token(word[0].casefold(), index, word.start(), word.end()))
    given = [text for question in master.questions for text in question.text]
    printed = [_printed(cell) for cell in cells]
    return Work(texts, tokens, _WORD.findall(" ".join(given + printed).casefold()))


def _is_secret(cell: Cell) -> bool:
    """Return True for a master's hidden test, or for a cell that is left out of the copies."""
    return cell["source"].startswith("## Ignore ##") or "# BEGIN TEST CONFIG" in cell["source"]


def _code_tokens(code: str, index: int) -> list[Token]:
    """Return the tokens of the text with that index. It need not be valid Python."""
    tokens: list[Token] = []
    for start, kind, text in PythonLexer().get_tokens_unprocessed(code):
        if not text.strip() or kind in Comment or kind in String.Doc:
            continue
        previous = tokens[-1].form if tokens else ""
        token = Token(text, index, start, start + len(text))
        if kind in String and previous == "<string>":  # Pygments gives a string in pieces
            tokens[-1] = tokens[-1]._replace(end=token.end)
        elif kind in String:
            tokens.append(token._replace(form="<string>"))
        elif kind in Name and previous != "." and not hasattr(builtins, text):
            tokens.append(token._replace(form="<name>"))
        else:
            tokens.append(token)
    return tokens


def _pasted_documents(code: str) -> list[str]:
    """Return each long string in the code. Strings that follow each other count as one."""
    documents = [""]
    for _, kind, text in PythonLexer().get_tokens_unprocessed(code):
        if kind in String or not text.strip(" \n,"):
            documents[-1] += text.replace('"', "")
        else:
            documents.append("")
    return [text for text in documents if len(text.split()) >= FEWEST_WORDS_IN_DOCUMENT]


def _printed(cell: Cell) -> str:
    """Return the text in a cell's saved outputs."""
    try:
        outputs = cell.get("outputs") or []
        texts = [each.get("text") or each.get("data", {}).get("text/plain", "") for each in outputs]
        return " ".join("".join(lines) for lines in texts)[:LONGEST_CELL]
    except (AttributeError, TypeError):  # the outputs break the notebook format
        return ""

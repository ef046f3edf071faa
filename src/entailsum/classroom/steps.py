"""A notebook as steps that run one at a time, so that one that fails stops no other."""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex
from IPython.core.inputtransformer2 import TransformerManager

NOTEBOOK = "the notebook"
_WRAPPING_MAGIC = regex.compile(r"\A\s*%%(time|capture)\b.*")  # these only run the cell's code
# The line break before a statement, as in "x = 1\ny = 2". It is used where Python cannot parse.
_BEFORE_STATEMENT = regex.compile(
    r"""
    \n
    (?<! ^@.*\n )                               # the line before is no decorator,
    (?! [\s)\]}\#] )                            # this one is not indented, a bracket or a comment,
    (?! (?: else | elif | except | finally )\b )  # and it does not continue a compound statement
    """,
    regex.MULTILINE | regex.VERBOSE,
)
# An answer as it was handed out: "summary = ...", or a function with "..." for its body.
_BLANK_ANSWER = regex.compile(
    r"""
    \w+ [ ]=[ ] \.\.\.
    | def[ ] .* \n
      (?: [ ]+ "{3} .* "{3} \n )?  # its docstring
      [ ]+ \.\.\.
    """,
    regex.VERBOSE,
)


class Step(NamedTuple):
    """A student's statement; or, in any other ``group``, a function of ours to call on answers."""

    name: str
    source: str
    group: str = NOTEBOOK
    may_not_call: Sequence[str] = ()


def notebook_steps(cells: Sequence[str]) -> list[Step]:
    """Return a step for each top-level statement of these code cells.

    A blank answer is left out if the student wrote that answer in another cell.
    """
    steps = []
    for cell_number, cell in enumerate(cells, 1):
        for number, statement in enumerate(_statements(_WRAPPING_MAGIC.sub("", cell)), 1):
            steps.append(Step(f"code cell {cell_number}, statement {number}", statement))
    blanks = {step for step in steps if _BLANK_ANSWER.fullmatch(step.source)}
    written = {name for step in steps if step not in blanks for name in defined_names(step.source)}
    replaced = {step for step in blanks if written.intersection(defined_names(step.source))}
    return [step for step in steps if step not in replaced]


def with_functions(statements: list[Step], functions: dict[str, str]) -> list[Step]:
    """Return the statements, with these functions' sources in place of the notebook's own."""
    # They also come first, in case the notebook's are missing or do not parse.
    steps = [Step(f"the given {name}", source) for name, source in functions.items()]
    for step in statements:
        sources = [functions[name] for name in defined_names(step.source) if name in functions]
        steps.append(step._replace(source="\n".join(sources)) if sources else step)
    return steps


def function_name(statement: str) -> str:
    """Return the name of the function that a statement defines, or "" if it defines none."""
    node = _parsed(statement)
    return node.name if isinstance(node, ast.FunctionDef) else ""


def defined_names(statement: str) -> list[str]:
    """Return the names that a ``def``, an assignment or an import gives a value.

    >>> defined_names("low, high = bounds(x)")
    ['low', 'high']
    """
    node = _parsed(statement)
    if isinstance(node, ast.FunctionDef):
        return [node.name]
    if isinstance(node, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in node.names]
    if isinstance(node, ast.Assign):
        parts = [part for target in node.targets for part in ast.walk(target)]
        names = [part for part in parts if isinstance(part, ast.Name)]
        return [name.id for name in names if isinstance(name.ctx, ast.Store)]
    return []


def _parsed(statement: str) -> ast.stmt | None:
    try:
        return ast.parse(statement).body[0]
    except Exception:  # a syntax error, a null byte, too deep a nesting, or only a comment
        return None


def _statements(cell: str) -> Iterator[str]:
    try:
        for node in ast.parse(TransformerManager().transform_cell(cell)).body:
            if isinstance(node, ast.Import | ast.ImportFrom):  # one bad name must spoil no other
                start = ast.unparse(node).partition("import ")[0]
                yield from (f"{start}import {ast.unparse(name)}" for name in node.names)
            else:
                yield ast.unparse(node)
    except Exception:  # mostly a SyntaxError, which spoils only the statement that holds it
        yield from _BEFORE_STATEMENT.split(cell)

"""A master notebook, in otter-grader's format, as questions with their tests and answers."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat
import yaml
from nbformat import NotebookNode

SEED = re.compile(r"^SEED = (\d+)", re.MULTILINE)
EDITION = re.compile(r"^EDITION = (\d+)", re.MULTILINE)
UNNUMBERED_EDITION = 2  # that of a notebook which does not set EDITION
BLANK_CELL = "# ... your code here"
BLANK_ANSWERS = ("", "...", BLANK_CELL, "_Type your answer here, replacing this text._")
_MAY_NOT_CALL = re.compile(r"May not call:(.*)", re.IGNORECASE)
_NAME_IN_BACKTICKS = re.compile(r"`([\w.]+)`")
_RUBRIC_ROW = re.compile(r"^\| *([\d.]+) *\| *(.+?) *\| *$", re.MULTILINE)  # | 2 | a sound proof |
_BLOCK_MARKER = re.compile(r"#\s+(begin|end)\s+(question|prompt|solution|tests)", re.IGNORECASE)
_TEST_CONFIG = re.compile(r'"""\s*# BEGIN TEST CONFIG\n(.*?)"""\s*# END TEST CONFIG', re.DOTALL)

Blocks = dict[str, list[NotebookNode]]  # the cells under "question", "solution" and "tests"


class Test(NamedTuple):
    """A hidden test: one function, whose docstring says what earns the points."""

    name: str
    purpose: str
    points: float
    source: str


class Question(NamedTuple):
    """One question. If it is ``manual``, a person marks it, and it has no tests."""

    name: str
    points: float
    manual: bool
    since: int  # the first edition that asks it
    text: list[str]
    solution: list[NotebookNode]
    checks: list[str]  # these are public, and earn nothing
    tests: list[Test]
    may_not_call: list[str]  # the names in backticks after "May not call:" in the text
    rubric: list[tuple[str, str]]  # the rows of the text's table: points, and what earns them

    @property
    def solution_code(self) -> list[str]:
        return [cell.source for cell in self.solution if cell.cell_type == "code"]


class Master(NamedTuple):
    """An assignment. ``setup`` is the code of the cells tagged so, on which the tests rely."""

    name: str
    path: Path
    notebook: NotebookNode
    seed: int
    setup: str
    questions: list[Question]

    @property
    def points(self) -> float:
        return sum(question.points for question in self.questions)

    @property
    def tested_questions(self) -> list[Question]:
        return [question for question in self.questions if not question.manual]

    @property
    def manual_questions(self) -> list[Question]:
        return [question for question in self.questions if question.manual]


def read_master(path: Path, seed: int | None = None) -> Master:
    """Read a master, with ``seed`` in place of its own. Refuse one that could not be graded."""
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
        questions = [_question(blocks) for blocks in _question_blocks(notebook)]
    except (ValueError, SyntaxError, KeyError, yaml.YAMLError) as error:
        raise ValueError(f"{path} is not a usable master: {error}") from error
    if seed is not None:
        for cell in notebook.cells:
            cell.source = SEED.sub(f"SEED = {seed}", cell.source)
    setup_cells = [cell for cell in notebook.cells if "setup" in cell.metadata.get("tags", [])]
    setup = "\n".join(cell.source for cell in setup_cells)
    seed_line = SEED.search(setup)
    if not questions or not seed_line:
        raise ValueError(f"{path} is not a master: give one with solutions, not a student copy")
    if len({question.name for question in questions}) < len(questions):
        raise ValueError(f"{path} has two questions with one name; give each its own")
    return Master(path.stem, path, notebook, int(seed_line[1]), setup, questions)


def edition_of(code: list[str]) -> int:
    """Return the edition of the assignment to which a notebook's code cells belong."""
    edition_line = EDITION.search("\n".join(code))
    return int(edition_line[1]) if edition_line else UNNUMBERED_EDITION


def _question_blocks(notebook: NotebookNode) -> Iterator[Blocks]:
    """Yield the blocks of each question. The first cell under "question" is its configuration."""
    blocks: Blocks = {}
    inside = ""
    for cell in notebook.cells:
        marker = _BLOCK_MARKER.match(cell.source) if cell.cell_type == "raw" else None
        if not marker:
            if inside:
                blocks.setdefault(inside, []).append(cell)
            continue
        begins = marker[1].lower() == "begin"
        block = marker[2].lower()
        if block != "question":
            inside = block if begins else "question"
        elif begins:
            blocks = {"question": [cell]}
            inside = "question"
        else:
            yield blocks
            inside = ""


def _question(blocks: Blocks) -> Question:
    config, *text = [cell.source for cell in blocks["question"]]
    settings = yaml.safe_load(config) or {}
    name = str(settings["name"])
    manual = bool(settings.get("manual"))
    test_cells = [cell.source for cell in blocks.get("tests", [])]
    tests = [_test(name, cell) for cell in test_cells if _is_hidden(cell)]
    points = settings.get("points", 0) if manual else sum(test.points for test in tests)
    if not points or (manual and test_cells) or settings.get("points", points) != points:
        raise ValueError(f"{name} needs points: its own if it is manual, else its hidden tests'")
    if len({test.name for test in tests}) < len(tests):
        raise ValueError(f"{name} has two tests with one name; give each its own")
    whole_text = "\n".join(text)
    return Question(
        name=name,
        points=points,
        manual=manual,
        since=int(settings.get("since", 1)),
        text=text,
        solution=blocks.get("solution", []),
        checks=[cell for cell in test_cells if not _is_hidden(cell)],
        tests=tests,
        may_not_call=_NAME_IN_BACKTICKS.findall(" ".join(_MAY_NOT_CALL.findall(whole_text))),
        rubric=_RUBRIC_ROW.findall(whole_text),
    )


def _is_hidden(test_cell: str) -> bool:
    above_the_function = test_cell.partition("def ")[0]
    return "hidden" in above_the_function.lower()


def _test(question: str, cell: str) -> Test:
    config = _TEST_CONFIG.match(cell)
    functions = [node for node in ast.parse(cell).body if isinstance(node, ast.FunctionDef)]
    if not config or "points" not in config[1] or len(functions) != 1:
        raise ValueError(f"each hidden test of {question} needs points and one function")
    function = functions[0]
    purpose = ast.get_docstring(function) or function.name
    points = yaml.safe_load(config[1])["points"]
    return Test(function.name, purpose, points, ast.unparse(function))

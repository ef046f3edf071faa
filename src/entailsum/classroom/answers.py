"""Finding a student's answer to a question that is marked by hand.

Headings are used because cells' tags and ids do not survive every editor, nor a retyped cell.
"""

import re
from collections import Counter

from entailsum.classroom.master import BLANK_ANSWERS, Master, Question
from entailsum.classroom.submissions import Cell

# An answer typed into the question's own cell adds more words than a correction or a new edition.
FEWEST_ADDED_WORDS = 15
_QUESTION_NUMBER = re.compile(r"#+\s*(question\s+\d+)\b", re.IGNORECASE)  # "### Question 9. Why?"


def answer_cells(master: Master, question: Question, cells: list[Cell]) -> list[Cell]:
    """Return the student's cells from the question's heading to the master's next heading."""
    wanted = _heading(question.text[0])
    section = [cell for heading, cell in _under_headings(master, cells) if heading == wanted]
    return [cell for cell in section if cell["source"].strip() not in question.text]


def written_cells(master: Master, question: Question, cells: list[Cell]) -> list[Cell]:
    """Return ``answer_cells``, but without a copy of the question that is only slightly changed."""
    found = answer_cells(master, question, cells)
    return [cell for cell in found if not _restates(cell["source"], question.text[0])]


def is_answered(master: Master, question: Question, cells: list[Cell]) -> bool:
    """Return True if there is an answer under the heading, with prose if the model has some.

    Where the model is prose alone, a code cell will do, since some students write in comments.
    """
    found = written_cells(master, question, cells)
    model_kinds = {cell.cell_type for cell in question.solution}
    if model_kinds >= {"code", "markdown"}:
        return any(cell["cell_type"] != "code" for cell in found)
    return bool(found)


def stray_cells(master: Master, cells: list[Cell]) -> list[Cell]:
    """Return what the student added where no answer is expected: it may be a missing answer.

    That is any text that is not under a question marked by hand, and any code in the last section.
    """
    given = _given_texts(master)
    manual = {_heading(question.text[0]) for question in master.manual_questions}
    last_heading = [_heading(text) for text in given if text.startswith("#")][-1]
    found = []
    for heading, cell in _under_headings(master, cells):
        may_be_an_answer = cell["cell_type"] != "code" or heading == last_heading
        if heading in manual or not may_be_an_answer:
            continue
        if not any(_restates(cell["source"], text) for text in given):
            found.append(cell)
    return found


def _under_headings(master: Master, cells: list[Cell]) -> list[tuple[str, Cell]]:
    """Pair each cell that is not blank with the last of the master's headings at or before it."""
    headings = {_heading(text) for text in _given_texts(master) if text.startswith("#")}
    current = ""
    pairs = []
    for cell in cells:
        if cell["cell_type"] == "markdown" and _heading(cell["source"]) in headings:
            current = _heading(cell["source"])
        if cell["source"].strip() not in BLANK_ANSWERS:
            pairs.append((current, cell))
    return pairs


def _given_texts(master: Master) -> list[str]:
    """Return the master's Markdown cells that are handed out."""
    solutions = [cell for question in master.questions for cell in question.solution]
    texts = [cell for cell in master.notebook.cells if cell.cell_type == "markdown"]
    return [cell.source.strip() for cell in texts if cell not in solutions]


def _heading(text: str) -> str:
    """Return a cell's first line, or only "question 9" for a numbered question with any title."""
    first_line = text.strip().partition("\n")[0].strip()
    numbered = _QUESTION_NUMBER.match(first_line)
    return " ".join(numbered[1].lower().split()) if numbered else first_line


def _restates(text: str, given: str) -> bool:
    """Return True if ``text`` is the ``given`` cell, perhaps reworded, with few words added."""
    if _heading(text) != _heading(given):
        return False
    if "\n" not in text.strip():  # only a heading
        return True
    words = Counter(text.split())
    given_words = Counter(given.split())
    is_mostly_given = (words & given_words).total() > words.total() / 2
    return is_mostly_given and words.total() - given_words.total() < FEWEST_ADDED_WORDS

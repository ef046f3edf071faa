"""A master of three questions, and the means to hand in work for it and to mark that work."""

import csv
import io
import zipfile

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from entailsum.classroom.__main__ import main

DOUBLE = "def double(x):\n    return 2 * x"
HALF = "def half(x):\n    return x / 2"
WHY = "### Question 3. Why?\n\nSay why.\n\n| points | for |\n|--:|:--|\n| 3 | a sound reason |"


def hidden(points, name, claim):
    config = f'""" # BEGIN TEST CONFIG\nhidden: true\npoints: {points}\n"""  # END TEST CONFIG'
    return new_code_cell(f'{config}\ndef {name}:\n    "It works."\n    assert {claim}, "Hint."')


def question(config, text, solution, *tests):
    cells = [new_raw_cell(f"# BEGIN QUESTION\n{config}"), new_markdown_cell(text)]
    cells += [new_raw_cell("# BEGIN SOLUTION"), solution, new_raw_cell("# END SOLUTION")]
    if tests:
        cells += [new_raw_cell("# BEGIN TESTS"), *tests, new_raw_cell("# END TESTS")]
    return [*cells, new_raw_cell("# END QUESTION")]


def write_master(folder, double=DOUBLE):
    first = [hidden(2, "a(double)", "double(SEED) == 6"), hidden(1, "b(double)", "double(0) == 0")]
    cells = [new_code_cell("SEED = 3", metadata={"tags": ["setup"]})]
    cells += question("name: q1", "### Question 1", new_code_cell(double), *first)
    cells += question(
        "name: q2", "### Q2", new_code_cell(HALF), hidden(4, "a(half)", "half(4) == 2")
    )
    cells += question("name: q3\nmanual: true\npoints: 3", WHY, new_markdown_cell("Because."))
    nbformat.write(new_notebook(cells=[*cells, new_markdown_cell("## End")]), folder / "hw.ipynb")
    (folder / "in").mkdir()


def notebook(*cells, written="It is so."):
    """A submission with these cells, of which the strings are code, and an answer to question 3."""
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    if written:
        cells += [new_markdown_cell(WHY), new_markdown_cell(written)]
    return nbformat.writes(new_notebook(cells=cells)).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def grade(folder, *options):
    paths = [folder / "hw.ipynb", folder / "in", "--out", folder / "out"]
    return main(["grade", *map(str, paths), "--workers", "2", *map(str, options)])


def table(path, key="student"):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def retype(path, rows, delimiter=","):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*next(iter(rows.values()))], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows.values())


GOOD = notebook(DOUBLE, HALF)

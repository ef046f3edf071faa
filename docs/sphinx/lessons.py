"""A lesson's page: its notebook, changed in the few ways that suit a reader of the site."""

from pathlib import Path
from urllib.parse import quote

from markup import directive, download_link, opening, slider
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook
from repository import address, fill_install_cell, is_install_cell, launch_urls
from slides import deck_address, has_deck

from entailsum.tutorial.execute import METADATA, read_notebook
from entailsum.tutorial.sliders import FRAMES_TYPE

END_OF_ANSWER = "</details>"
MOST_IMPORTS = 4  # a cell with more is folded


def lesson_page(path: Path) -> NotebookNode:
    """Return a notebook as its page shows it, with "Run it yourself" for the install cell."""
    notebook = read_notebook(path)
    opening(notebook, path)  # stops if there is no title
    box = run_it_yourself(notebook, path)

    cells: list[NotebookNode] = []
    for cell in notebook.cells:
        if is_install_cell(cell):
            continue
        fold_imports(cell)
        draw_sliders(cell)
        if cells and is_code_of_answer(cell, cells[-1]):
            # The code goes inside the answer, so that one click opens both.
            cell.metadata.tags.remove("hide-cell")
            cells[-1].source = cells[-1].source.rstrip().removesuffix(END_OF_ANSWER)
            cells += [cell, new_markdown_cell(END_OF_ANSWER)]
        else:
            cells.append(cell)

    first_prose = [cell.cell_type for cell in cells].index("markdown")
    cells.insert(first_prose + 1, new_markdown_cell(box))
    return new_notebook(cells=cells, metadata=METADATA)


def is_code_of_answer(cell: NotebookNode, before: NotebookNode) -> bool:
    """Return True if this is a folded cell that follows an exercise's answer."""
    is_folded = "hide-cell" in cell.metadata.get("tags", [])
    return is_folded and before.source.rstrip().endswith(END_OF_ANSWER)


def fold_imports(cell: NotebookNode) -> None:
    """Fold a cell's code if it is mostly imports."""
    if cell.cell_type == "code" and cell.source.count("import ") > MOST_IMPORTS:
        cell.metadata.tags = [*cell.metadata.get("tags", []), "hide-input"]
        cell.metadata.mystnb = {"code_prompt_show": "Show the imports and setup"}


def draw_sliders(cell: NotebookNode) -> None:
    """Replace the frames that a cell stored with the HTML of a slider."""
    for output in cell.get("outputs", []):
        if FRAMES_TYPE in output.get("data", {}):
            stored = output.data.pop(FRAMES_TYPE)
            output.data["text/html"] = slider(stored["name"], stored["frames"])


def run_it_yourself(notebook: NotebookNode, path: Path) -> str:
    """Return the box at the top of a lesson, with its download, its slides and where to run it."""
    download = download_link(path.name, "Download this notebook")
    if address():
        text = f"{download} and open it in Jupyter. Its first cell installs entailsum if need be."
    else:
        text = f"{download}, [install entailsum](../docs/index.md#install), and open it in Jupyter."

    launch = launch_urls(path)
    if launch:
        links = " or ".join(f"[{service}]({url})" for service, url in launch.items())
        text += f" Or open it in {links}."
    lacks_address = fill_install_cell(notebook)  # in the repository, where Colab reads it
    if "Colab" in launch and lacks_address:
        text += f' In Colab, set `REPOSITORY = "{address()}"` in the first cell.'
    if has_deck(notebook):
        text += f' To teach it, open <a href="{quote(deck_address(path))}">its slides</a>.'
    return directive("{admonition} Run it yourself", f":class: tip run-it\n\n{text}")

"""The lessons and their tools. ``python -m entailsum.tutorial check`` finds stale outputs."""

import re
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import papermill
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_notebook, new_output

from entailsum import Document, summarize
from entailsum.figures.plots import bars
from entailsum.pool import pool_sentences
from entailsum.samples import SAMPLES, sample_path, sample_references
from entailsum.tutorial import session, show, sliders
from entailsum.tutorial.__main__ import main
from entailsum.tutorial.execute import find_notebooks, read_notebook, write_notebook
from entailsum.tutorial.lesson import describe, key_words, read_source
from entailsum.tutorial.stale import differences, figures, litter, same, texts

NOTEBOOKS = find_notebooks([Path(__file__).parents[2] / "notebooks"])
LESSONS = [path for path in NOTEBOOKS if path.name[:2] not in ("00", "06", "08")]
AWKWARD = (
    "The price $x$ rose to $\\frac{5 today. "
    "Someone typed <script>alert(1)</script> as the price.\n\n图书馆周一宣布，价格不会再上涨。"
)


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def showing(*outputs, tags=()):
    cell = new_code_cell("", outputs=list(outputs), metadata={"tags": list(tags)})
    return new_notebook(cells=[cell])


def printed(text, name="stdout"):
    return new_output("stream", name=name, text=text)


def test_the_notebooks_are_numbered_in_order_and_start_with_the_same_cell():
    assert [path.name[:2] for path in NOTEBOOKS] == [f"{n:02}" for n in range(len(NOTEBOOKS))]
    code = [[c for c in read_notebook(path).cells if c.cell_type == "code"] for path in NOTEBOOKS]
    (first,) = {cells[0].source for cells in code}
    assert "REPOSITORY" in first


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_saved_with_clean_outputs(path):
    notebook = read_notebook(path)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1))
    assert list(litter(notebook)) == []
    assert len(tagged(notebook, "parameters")) == 1


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_checks_exactly_the_parameters_that_it_sets(path):
    notebook, defaults = read_notebook(path), {}
    exec(tagged(notebook, "parameters")[0].source, {}, defaults)
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    call = re.search(r"check_parameters\(\s*globals\(\),([^)]*)\)", code)
    assert set(re.findall(r"\w+", call[1])) == set(defaults)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_an_answers_code_is_a_cell_that_shows_its_output(path):
    notebook = read_notebook(path)
    assert not any(re.search(r"(?s)<details>.*```python", cell.source) for cell in notebook.cells)
    assert all(texts(cell) for cell in tagged(notebook, "hide-cell"))


@pytest.mark.parametrize("path", NOTEBOOKS[1:], ids=lambda path: path.stem)
def test_a_lesson_has_figures_checks_a_recap_exercises_and_sources(path):
    cells = read_notebook(path).cells
    source = "\n".join(cell.source for cell in cells)
    assert any(text.startswith("Figure:") for cell in cells for text in texts(cell))
    assert re.search(r"^ *assert ", source, re.MULTILINE)
    assert source.count("<details>") >= 3


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_opens_with_its_aims_and_ends_with_an_open_question(path):
    cells = read_notebook(path).cells
    assert re.search(r"(?s)\*\*You will learn\*\*.*\n- .*\*\*Time:\*\* about \d+", cells[0].source)
    headings = re.findall(r"(?m)^## (.+)", "\n".join(cell.source for cell in cells))
    recap = headings.index("Recap")
    assert headings[recap : recap + 4] == ["Recap", "Exercises", "An open question", "Sources"]
    (question,) = [cell.source for cell in cells if cell.source.startswith("## An open question")]
    assert question.endswith("?") and "<details>" not in question


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_every_figure_has_a_sentence_that_was_written_for_it(path):
    for number, cell in enumerate(read_notebook(path).cells):
        for figure in figures(cell):
            assert figure["alt"] != figure.get("drawn", figure["alt"]), f"cell {number}"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_manual_is_linked_and_not_just_named(path):
    cells = read_notebook(path).cells
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert not re.findall(r"(?<!\(\.\./)docs/[\w/]+\.md(?!`?\]\()", prose)


@pytest.mark.slow
def test_a_batch_run_of_the_job_skips_the_exercises_and_ends_with_the_summary(tmp_path):
    done = papermill.execute_notebook(
        NOTEBOOKS[0], tmp_path / "out.ipynb", cwd=tmp_path, progress_bar=False
    )
    assert not any(cell.outputs for cell in tagged(done, "hide-cell"))
    (last,) = texts(done.cells[-1])
    assert (tmp_path / "summaries/summary.txt").read_text(encoding="utf-8").strip() in last
    assert "summaries" in last.splitlines()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_on_three_awkward_pasted_sentences(path, tmp_path):
    options = {"source": AWKWARD, "words": 12}
    done = papermill.execute_notebook(
        path, tmp_path / "out.ipynb", options, cwd=tmp_path, progress_bar=False
    )
    shown = "\n".join(text for cell in done.cells for text in texts(cell))
    outputs = [output for cell in done.cells for output in cell.get("outputs", [])]
    assert "The source has 3 sentences" in shown
    assert list(litter(done)) == []
    for rich in (output.get("data", {}).get("text/html", "") for output in outputs):
        assert "<script" not in rich
        assert "$x$" not in rich


@pytest.mark.slow
def test_a_mistyped_parameter_stops_a_lesson(tmp_path):
    with pytest.raises(papermill.PapermillExecutionError, match="did you mean 'words'") as stop:
        papermill.execute_notebook(LESSONS[0], tmp_path / "out.ipynb", {"word": 50})
    assert len("".join(stop.value.traceback).strip().splitlines()) == 2


def test_a_missing_file_says_where_it_was_looked_for(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=re.escape(str(Path.cwd()))):
        read_source("data/samples/cluster", "article")


def test_a_note_on_several_documents_comes_with_a_key_to_its_numbers():
    summary = summarize(["It rained. It was cold.", "Then it snowed."], "lead")
    assert "document" not in show.quote(summary).plain
    noted = replace(summary, notes=["See document 1 sentence 0."])
    *_, note, key = show.quote(noted).plain.splitlines()
    assert note == "Note: See document 1 sentence 0."
    assert key.endswith("document 0 at [0], document 1 at [2].")


def test_a_lesson_says_when_the_whole_text_fits_the_cap():
    pool = read_source(None, "article")
    words = pool.lengths.sum()
    assert "fits the cap" in describe(pool, words).plain
    assert "fits the cap" not in describe(pool, words - 1).plain


@pytest.mark.slow
def test_run_saves_outputs_and_check_fails_when_they_go_wrong(tmp_path, capsys):
    path = tmp_path / "01_sum.ipynb"
    code = "from entailsum.tutorial.show import *\nprint(1 + 1, is_headless() and has_reader())"
    write_notebook(path, new_notebook(cells=[new_code_cell(code)]))
    assert main(["run", str(tmp_path)]) == 0
    notebook = read_notebook(path)
    assert texts(notebook.cells[0]) == ["2 True\n"]
    assert main(["check", str(path)]) == 0

    notebook.cells[0].source = "print(3)"
    write_notebook(path, notebook)
    assert main(["check", str(path)]) == 1
    assert "it shows '2 True', but gives '3'" in capsys.readouterr().out

    write_notebook(path, new_notebook(cells=[new_code_cell("1 / 0")]))
    assert main(["check", str(path)]) == 1
    assert "ZeroDivisionError" in capsys.readouterr().out


def test_a_folder_without_notebooks_is_an_error(tmp_path, capsys):
    assert main(["run", str(tmp_path)]) == 2
    assert "no notebook at" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("saved", "fresh", "agree"),
    [
        ("score 0.12", "score 0.13", True),
        ("999.99 and -0.00", "1,000.00 and 0.00", True),
        ("score 0.12", "score 0.14", False),
        ("score 0.12", "score -0.12", False),
        ("sentence 12", "sentence 13", False),
        ("lead wins by 0.1", "atesc wins by 0.1", False),
        ("0.1", "0.1 0.1", False),
    ],
)
def test_only_the_last_decimal_may_differ(saved, fresh, agree):
    assert same(saved, fresh) == agree


def test_timings_and_image_bytes_may_differ_but_not_vanish():
    def figure(png, alt):
        return showing(new_output("display_data", {"image/png": png, "text/plain": alt}))

    timed = showing(printed("3 s"), tags=["timing"])
    assert not list(differences(timed, showing(printed("9 s"))))
    assert list(differences(timed, showing()))
    assert not list(differences(figure("AA==", "two bars"), figure("BB==", "two bars")))
    assert list(differences(figure("AA==", "two bars"), figure("AA==", "three bars")))


@pytest.mark.parametrize(
    ("output", "complaint"),
    [
        (printed("careful", "stderr"), "warning"),
        (printed("read /home/a/b.txt"), "path"),
        (printed(r"read C:\data\b.txt"), "path"),
        (new_output("display_data", {"image/png": "AA=="}), "alt text"),
        (new_output("display_data", {"application/vnd.jupyter.widget-view+json": {}}), "widget"),
    ],
)
def test_litter_is_found(output, complaint):
    (found,) = litter(showing(output))
    assert complaint in found


def test_the_readers_text_is_displayed_as_it_was_written():
    text = r"Pay $5 or $6 \(now\) to <b>me</b> & <script>x</script>."
    for shown in (show.say(text), show.table({text: [text]}), show.quote(summarize(text))):
        page = BeautifulSoup(shown.rich, "html.parser")
        assert text in page.text
        assert not page.select("b, script")
        assert all(piece.count("$") < 2 and r"\(" not in piece for piece in page.strings)


def test_a_table_rounds_names_its_rows_and_says_what_it_left_out():
    frame = pd.DataFrame({"n": [1, 2, 3], "x": [-0.001, None, 1.0]}, index=list("abc"))
    assert repr(show.table(frame, rows=2)) == (
        " | n | x\na | 1 | 0.00\nb | 2 | \nThe first 2 of 3 rows."
    )


def test_the_packages_source_is_shown_as_text():
    shown = show.show_source(show.escape)
    assert shown.plain.startswith("def escape(") and "-&gt; str" in shown.rich


def test_a_slider_updates_a_picture_that_is_saved_without_it(monkeypatch):
    kernel = SimpleNamespace(get_parent=lambda: {"content": {"allow_stdin": True}})
    displayed = []

    def display(*things, **_):
        displayed.extend(things)
        return SimpleNamespace(update=displayed.append)

    monkeypatch.setattr(session, "get_ipython", lambda: SimpleNamespace(kernel=kernel))
    monkeypatch.setattr(sliders, "display", display)
    show.slider(lambda k: k * 10, "k", [1, 2, 3])
    advice, handle, _ = displayed
    handle.value = 3
    assert "run the notebook again" in advice["text/plain"]
    assert displayed[2:] == [20, 30]


@pytest.mark.slow
def test_a_text_too_short_or_too_long_for_a_lesson_is_refused():
    for n in (2, 5001):
        with pytest.raises(ValueError, match=f"not {n:,}; 00_summarize"):
            read_source(Document(sentences=["It rained."] * n), "article")


@pytest.mark.slow
def test_a_headless_slider_stores_a_few_frames_from_its_first_value_to_its_last(monkeypatch):
    monkeypatch.setattr(sliders, "MOST_FRAMES", 3)
    shown = show.slider(lambda k: bars({"a": k}, "x").described(f"It is {k}."), "k", range(41))
    cell = showing(new_output("display_data", shown._repr_mimebundle_())).cells[0]
    assert [frame["value"] for frame in figures(cell)] == ["0", "20", "40"]
    assert figures(cell)[1]["alt"] == "It is 20."
    assert "Bar chart of x: a, 20.00." in texts(cell)  # so a change to a frame makes it stale


def test_a_headless_slider_of_anything_but_charts_only_says_that_it_is_there():
    shown = show.slider(lambda k: show.table([k]), "k", [1, 2])._repr_mimebundle_()
    assert shown == {"text/plain": "(In JupyterLab there is a slider for k here.)"}


def test_a_cluster_is_labelled_by_what_it_repeats():
    pool = pool_sentences("The dam is old. The dam is cracked. The fish swim. The fish spawn.")
    assert key_words(pool, [[0, 1], [2, 3]], most=1) == ["dam", "fish"]


def test_the_samples_are_there():
    assert all(len(pool_sentences(sample_path(name))) >= 15 for name in SAMPLES)
    assert len(sample_references("article")) == len(sample_references("cluster")) == 2
    with pytest.raises(ValueError, match="choose from article, cluster"):
        sample_path("novel")

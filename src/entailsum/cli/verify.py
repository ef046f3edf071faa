"""``entailsum SOURCE --verify SUMMARY``: check a summary, or a table of them."""

import json
from pathlib import Path
from typing import Any

import entailsum  # which imports verify on first use
from entailsum.cli.arguments import refuse
from entailsum.cli.streams import find_sources, print_notes, print_result, standard_input
from entailsum.cli.terminal import print_text
from entailsum.documents import Document
from entailsum.jobs.options import with_model
from entailsum.readers import TABLES, decode, read_bytes
from entailsum.support.outputs import locked_folder

CHECKER_OPTIONS = {"entailment", "model", "encoding", "language"}
NOT_SUPPORTED = 1  # the exit status


def run_verify(names: list[Any], options: dict[str, Any]) -> int:
    """Check one summary against the named files, or each row of a table if none is named."""
    name = options.pop("verify")
    if not names and name.lower().endswith(TABLES):
        return _verify_table(Path(name).expanduser(), options)
    if not names:
        raise ValueError(
            f"give the source too, as in entailsum report.pdf --verify {name}; "
            "or give --verify a table with the columns source and summary"
        )
    if name == "-" and "-" in names:
        raise ValueError("standard input can be the source or the summary, but not both")
    as_json = options.pop("json", False)
    output = options.pop("output", None)
    refuse(options, options.keys() - CHECKER_OPTIONS - {"exclude"}, "with --verify of one summary")

    path = Path(name).expanduser()
    summary: Document | Path = path
    if name == "-":
        summary = Document(decode(standard_input(), "standard input", options.get("encoding")))
    elif path.is_dir():
        raise ValueError(f"{name} is a folder; --verify takes one summary, or a table of them")
    sources = find_sources(names, options)
    if [Path(given).expanduser().resolve() for given in names] != [path.resolve()]:
        sources = _without_summary(sources, path)
    report = entailsum.verify(summary, sources, **_checker(options))
    print_result(report, as_json)

    if output:
        stem = "summary" if name == "-" else path.name
        texts = {
            f"{stem}.verified.html": report.page(
                f"Check of {'a summary' if name == '-' else stem}"
            ),
            f"{stem}.verified.json": json.dumps(report.to_dict(), ensure_ascii=False, indent=2),
        }
        _write(texts, output, [path, *(source for source in sources if isinstance(source, Path))])
    return 0 if report.supported else NOT_SUPPORTED


def _without_summary(sources: list[Any], summary: Path) -> list[Any]:
    """Leave out the summary, which would support itself if a folder or a pattern brought it in."""
    others = [s for s in sources if not isinstance(s, Path) or s.resolve() != summary.resolve()]
    if not others:
        raise ValueError(f"no source was found, apart from the summary {summary}")
    return others


def _verify_table(path: Path, options: dict[str, Any]) -> int:
    from entailsum.verification.rows import verify_table

    output = options.pop("output", "summaries")
    columns = (options.pop("source_column", "source"), options.pop("summary_column", "summary"))
    refuse(options, options.keys() - CHECKER_OPTIONS, "with --verify of a table")
    checked = verify_table(read_bytes(path), str(path), *columns, **_checker(options))
    print_notes(checked.notes)
    _write({f"{path.stem}.verified{path.suffix}": checked.text}, output, [path])
    print_text(f"{checked.passed} of {checked.rows} summaries had every claim supported.")
    return 0 if checked.passed == checked.rows else NOT_SUPPORTED


def _checker(options: dict[str, Any]) -> dict[str, Any]:
    return with_model({"entailment": "nli"} | options)


def _write(texts: dict[str, str], output: str, inputs: list[Path]) -> None:
    """Write the files, and say where. One that could not replace an edited file is an error."""
    kept: list[str] = []
    with locked_folder(Path(output).expanduser(), inputs, kept) as folder:
        folder.write(texts)
    if kept:
        raise ValueError(" ".join(kept))
    print_notes([f"Wrote {Path(output, name)}" for name in texts])

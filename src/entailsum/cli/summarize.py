"""``entailsum FILE``: print a summary."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import PurePath
from typing import Any

from entailsum.api import summarize
from entailsum.cli.arguments import refuse
from entailsum.cli.streams import find_sources, print_notes, print_result
from entailsum.cli.terminal import print_text
from entailsum.jobs.options import with_model
from entailsum.summary import Summary


def run_summarize(names: list[Any], options: dict[str, Any]) -> int:
    """Summarize the named documents together, and print the summary in the form asked for."""
    refuse(options, {"whole_source", "workers", "timeout"}, "without --output")
    if "json" in options:
        refuse(options, {"markdown"}, "with --json")
    as_json = options.pop("json", False)
    as_markdown = options.pop("markdown", False)
    cite = options.pop("cite", False)
    sources = find_sources(names, options)
    summary = summarize(sources, **with_model(options))

    if as_json:
        print_result(summary, as_json=True)  # the notes are in the JSON
        return 0
    if as_markdown:
        parts = [_render("note.md", part, title=_title(part)) for part in _by_document(summary)]
    elif sys.stdout.isatty():
        parts = [f"{_title(part)}\n\n{_lines(part, cite)}" for part in _by_document(summary)]
    else:
        parts = [_lines(summary, cite)]
    print_text("\n\n".join(parts))
    print_notes(summary.notes)
    return 0


def _by_document(summary: Summary) -> Iterator[Summary]:
    """Split a summary into the runs of sentences that come from one document."""
    places = range(len(summary.sentences))
    for _, group in groupby(places, key=lambda place: summary.sentences[place].document):
        run = list(group)
        sentences = [summary.sentences[place] for place in run]
        chosen = [summary.chosen[place] for place in run]
        yield replace(summary, sentences=sentences, chosen=chosen)


def _title(part: Summary) -> str:
    """Return the title of a part's document on one line, or else the name of its file."""
    document = part.documents[part.sentences[0].document]
    return " ".join((document.title or PurePath(document.name).name).split())


def _lines(summary: Summary, cite: bool) -> str:
    return _render("cited.txt", summary) if cite else summary.text


def _render(template: str, summary: Summary, **values: str) -> str:
    from entailsum.display import render  # here, so that a plain summary does not wait for Jinja

    return render(template, summary=summary, **values).rstrip("\n")

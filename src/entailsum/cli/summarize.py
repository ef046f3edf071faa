"""``entailsum FILE``: print a summary."""

from typing import Any

import entailsum  # which imports summarize and verify on first use, so that --help is quick
from entailsum.cli.arguments import refuse
from entailsum.cli.streams import find_sources, print_notes, print_result
from entailsum.jobs.options import with_model


def run_summarize(names: list[Any], options: dict[str, Any]) -> int:
    refuse(options, {"whole_source", "workers", "timeout"}, "without --output")
    as_json, cite = options.pop("json", False), options.pop("cite", False)
    summary = entailsum.summarize(find_sources(names, options), **with_model(options))
    if cite and not as_json:
        from entailsum.display import render

        print(render("cited.txt", summary=summary), end="", flush=True)
    else:
        print_result(summary, as_json)
    print_notes([] if as_json else summary.notes)
    return 0

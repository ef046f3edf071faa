"""``entailsum SOURCE --verify SUMMARY``: check a summary against its source."""

from pathlib import Path
from typing import Any

import entailsum  # which imports summarize and verify on first use, so that --help is quick
from entailsum.cli.arguments import refuse
from entailsum.cli.streams import find_sources, print_result, standard_input
from entailsum.jobs.options import with_model
from entailsum.readers import FORMATS, decode, read_bytes, read_file


def run_verify(names: list[Any], options: dict[str, Any]) -> int:
    name, as_json, encoding = options.pop("verify"), options.pop("json", 0), options.get("encoding")
    allowed = {"entailment", "model", "encoding", "language", "exclude"}
    refuse(options, options.keys() - allowed, "with --verify")
    path = Path(name).expanduser()
    if FORMATS.get(path.suffix.lower(), "text") in ("text", "markdown"):  # verify reads its marks
        text = decode(standard_input() if name == "-" else read_bytes(path), name, encoding)
    else:
        text = read_file(path, encoding)
    sources = find_sources(names, options)  # among which the summary itself must not be
    sources = [s for s in sources if not isinstance(s, Path) or s.resolve() != path.resolve()]
    report = entailsum.verify(text, sources, **with_model({"entailment": "nli"} | options))
    print_result(report, as_json)
    return 0 if report.supported else 1

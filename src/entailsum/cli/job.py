"""``entailsum FOLDER --output DIR``: run the job that notebook 00 also runs."""

from pathlib import Path
from typing import Any

from entailsum.cli.arguments import refuse
from entailsum.cli.streams import piped_document
from entailsum.cli.terminal import print_text


def run_folder_job(names: list[Any], options: dict[str, Any]) -> int:
    """Run the job and print its report. If a file failed, raise an error after that."""
    from entailsum.jobs.job import run_job

    refuse(options, {"json", "cite", "markdown", "verify"}, "with an output folder")
    sources = [piped_document(options) if name == "-" else Path(name) for name in names]
    output = options.pop("output", "summaries")
    job = run_job(sources, output, **options)
    print_text(f"{job.report}\nThe results are in the folder {output}")
    job.check()
    return 0

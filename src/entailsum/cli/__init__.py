"""The ``entailsum`` command: ``summarize``, ``verify`` and the job, from a shell."""

import io
import os
import sys
from typing import Any

from entailsum.cli.arguments import parser, refuse
from entailsum.cli.terminal import print_text
from entailsum.samples import sample_path
from entailsum.support.messages import one_line

BAD_INPUT = 2
INTERRUPTED = 130  # the status that a shell gives a command which Ctrl-C stopped


def main(argv: list[str] | None = None) -> int:
    """Run the command, and return 0; 1 for an unsupported claim; 2 for bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return _run(vars(parser().parse_intermixed_args(argv)))
    except BrokenPipeError:  # the reader, such as head, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (ValueError, OSError, ImportError) as error:
        print_text(f"entailsum: {one_line(error)}", sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _run(options: dict[str, Any]) -> int:
    if options.pop("version", False):
        from importlib.metadata import version

        print(f"entailsum {version('entailsum')}")
        return 0
    names = options.pop("files", [])
    wants_sample = options.pop("sample", False)
    needs_input = "verify" not in options  # a table of claims has its sources in it
    if (names and wants_sample) or (needs_input and not names and not wants_sample):
        raise ValueError("give files (- is standard input) or --sample, not both; see --help")
    if wants_sample:
        names = [sample_path("article")]
    return _run_task(names, options)


def _run_task(names: list[Any], options: dict[str, Any]) -> int:
    """Import only the part that is asked for. A job that finds nothing new never loads numpy."""
    if "text" in options and names:
        from entailsum.cli.text import run_text

        return run_text(names, options)
    if "verify" in options:
        from entailsum.cli.verify import run_verify

        return run_verify(names, options)
    refuse(options, {"source_column", "summary_column"}, "without --verify")
    if options.keys() & {"output", "each", "column"}:
        from entailsum.cli.job import run_folder_job

        return run_folder_job(names, options)
    from entailsum.cli.summarize import run_summarize

    return run_summarize(names, options)

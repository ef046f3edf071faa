"""The instructor's commands: ``python -m entailsum.classroom build|check|grade|rank``."""

import argparse
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

from entailsum.support.checks import check_whole

NOT_A_SANDBOX = "This runs students' code with your rights. It is not a sandbox."
LONGEST_SECONDS = 86_400
USUAL_WORKERS = 4
BAD_INPUT = 2  # an exit status
INTERRUPTED = 130  # the exit status after Ctrl-C, by the shells' convention


def parser() -> argparse.ArgumentParser:
    """Return the parser of the commands and their options."""
    top = argparse.ArgumentParser(prog="python -m entailsum.classroom")
    commands = top.add_subparsers(dest="command", required=True)
    build = commands.add_parser("build", help="make the student copies and Gradescope bundles")
    check = commands.add_parser("check", help="fail if a student copy is stale")
    grade = commands.add_parser("grade", help="grade submissions", description=NOT_A_SANDBOX)
    rank = commands.add_parser("rank", help="rank final projects", description=NOT_A_SANDBOX)
    for each in (build, check):
        each.add_argument("--masters", type=Path, default="notebooks/assignments")
    build.add_argument("--seed", type=int, help="write this seed into the masters first")
    build.add_argument("--bundles", type=Path, default="dist/gradescope")
    grade.add_argument("path", type=Path, metavar="master", help="the assignment's master notebook")
    for each in (grade, rank):
        each.add_argument("source", type=Path, metavar="submissions", help="a folder, or a zip")
        each.add_argument("--seconds", type=float, default=20, help="for a statement, test or item")
        each.add_argument("--workers", type=int, default=min(os.cpu_count() or 1, USUAL_WORKERS))
    grade.add_argument("--out", type=Path, help="a folder (default: grades/ASSIGNMENT)")
    grade.add_argument("--due", type=datetime.fromisoformat, help="Blackboard: 2027-03-01T17:00")
    moodle = grade.add_mutually_exclusive_group()
    moodle.add_argument("--worksheet", type=Path, help="Moodle: its grading worksheet, a CSV file")
    moodle.add_argument("--individual", action="store_true", help="Moodle: there are no groups")
    rank.add_argument("--corpus", required=True, help="your own file or folder, or a corpus's name")
    rank.add_argument("--limit", type=int, help="use this many items, evenly spaced")
    rank.add_argument("--language", help="the corpus's ISO 639-1 code")
    rank.add_argument("--words", type=int, default=100, help="the cap (default: 100)")
    rank.add_argument("--out", type=Path, default="grades/ranking.csv")
    return top


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status. Bad input gets a message, not a traceback."""
    options = vars(parser().parse_args(argv))
    command = options.pop("command")
    try:
        return _run(command, options)
    except ImportError as error:
        advice = 'in the repository, run: pip install ".[classroom]"'
        print(f"error: {error}; {advice}", file=sys.stderr)
        return BAD_INPUT
    except (ValueError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(command: str, options: dict[str, Any]) -> int:
    # The imports are here because they need the extra "classroom", and --help does not.
    if command in ("build", "check"):
        from entailsum.classroom import handouts

        if command == "check":
            return handouts.check_copies(**options)
        handouts.build(**options)
        return 0

    from entailsum.classroom import gradebook, ranking

    check_whole("--workers", options["workers"])
    if not 0 < options["seconds"] <= LONGEST_SECONDS:
        raise ValueError(f"--seconds must be above 0 and at most {LONGEST_SECONDS:,}")
    print(NOT_A_SANDBOX, file=sys.stderr)
    if command == "grade":
        return gradebook.grade(**options)
    ranking.rank(**options)
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main())

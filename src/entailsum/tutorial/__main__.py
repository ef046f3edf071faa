"""``python -m entailsum.tutorial``: run the notebooks, check them, or build their site."""

import argparse
import sys
from pathlib import Path
from time import perf_counter

from nbclient.exceptions import CellExecutionError

from entailsum.tutorial.execute import execute, find_notebooks, read_notebook, write_notebook
from entailsum.tutorial.site import build_site
from entailsum.tutorial.stale import differences, litter

COMMANDS = {
    "run": "run the notebooks headless and save their outputs in place",
    "check": "run them, and fail if a saved output is stale",
    "site": "build the site from their saved outputs and the manual",
}


def problems_of(path: Path, *, save: bool) -> list[str]:
    """Run one notebook, save it or compare it with what is saved, and return what is wrong."""
    saved = read_notebook(path)
    try:
        fresh = execute(saved)
    except CellExecutionError as error:
        return [str(error)]
    if save:
        write_notebook(path, fresh)
        return list(litter(fresh))
    return [*differences(saved, fresh), *litter(saved)]


def run_all(paths: list[Path], *, save: bool) -> int:
    """Run the notebooks and print a verdict on each. Return 1 if any had a problem, or else 0."""
    status = 0
    for path in paths:
        start = perf_counter()
        problems = problems_of(path, save=save)
        verdict = "FAILED" if problems else "ok"
        print(f"{path.name}: {verdict} ({perf_counter() - start:.1f} s)", *problems, sep="\n  ")
        if problems:
            status = 1
    return status


def make_parser() -> argparse.ArgumentParser:
    """Return the parser of the three commands."""
    parser = argparse.ArgumentParser(prog="python -m entailsum.tutorial")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument(
            "paths", nargs="*", type=Path, default=[Path("notebooks")], help="default: notebooks"
        )
        if name == "site":
            command.add_argument("--output", type=Path, default=Path("site"), help="default: site")
    return parser


def main(arguments: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    options = make_parser().parse_args(arguments)
    try:
        paths = find_notebooks(options.paths)
        if options.command == "site":
            return build_site(paths, options.output)
        return run_all(paths, save=options.command == "run")
    except (OSError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())

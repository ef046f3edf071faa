"""The command's arguments, and its refusal of those that do not go together."""

import argparse
from typing import Any, NoReturn

from entailsum.methods import METHODS


class Parser(argparse.ArgumentParser):
    """A parser whose complaints take the same way out as all other bad input."""

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see entailsum --help)")


def words(value: str) -> int | str:
    """Parse the value of ``--words``: a number, or a share such as 10%."""
    return value if value.endswith("%") else int(value)


def threshold(value: str) -> float | str:
    """Parse the value of ``--threshold``: a number, or "mean"."""
    return value if value == "mean" else float(value)


def parser() -> Parser:
    """The command's arguments. Those not given stay out, so ``summarize`` sets the defaults."""
    command = Parser(
        prog="entailsum",
        usage="%(prog)s FILE... [--words N] [--cite] [--each --output DIR] [options]",
        description="Summarize documents by choosing whole sentences, printed one on each line.",
        epilog="Try: entailsum --sample --method wmvc --words 60",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add = command.add_argument
    add("files", nargs="*", metavar="FILE", help="a document, folder or pattern; - reads stdin")
    add("--sample", action="store_true", help="summarize the bundled article")
    add("--exclude", action="append", metavar="PATTERN", help="leave out such files and folders")
    add("--method", metavar="M", help=f"{', '.join(METHODS)} (default: coverage)")
    add("--words", type=words, metavar="N", help="at most N words (default: 100), or 10%%")
    add("--sentences", type=int, metavar="N", help="at most N sentences, instead")
    add("--sections", action="store_true", help="a short summary under each main heading")
    add("--units", metavar="U", help="sentences (default), or clauses of long sentences too")
    add("--language", metavar="CODE", help="an ISO 639-1 code, such as de")
    add("--encoding", metavar="NAME", help="of text input, such as cp1252 (default: utf-8)")
    add("--cite", action="store_true", help="print the file and page after each sentence")
    add("--markdown", action="store_true", help="print a note to paste: title, sentences, pages")
    add("--text", action="store_true", help="print what was read, and what was left out and why")
    add("--json", action="store_true", help="print JSON, with positions, scores and notes")
    add("--version", action="store_true", help="print the version")
    add = command.add_argument_group("checking a summary (--output writes a page)").add_argument
    add("--verify", metavar="SUMMARY", help="check this file's summary; with no FILE, a table's")
    add("--source-column", metavar="NAME", help="of the table (default: source)")
    add("--summary-column", metavar="NAME", help="of the table (default: summary)")
    add = command.add_argument_group("writing to a folder").add_argument
    add("--output", metavar="DIR", help="the folder (default with the next two: summaries)")
    add("--each", action="store_true", help="a summary for each file, and a digest of them")
    add("--column", metavar="NAME", help="a summary for each row of a CSV or JSON Lines file")
    add("--whole-source", action="store_true", help="put all of the source into summary.html")
    add("--workers", type=int, metavar="N", help="processes (default: 1; -1 is every core)")
    add("--timeout", type=float, metavar="SECONDS", help="to read one file (default: 120)")
    add = command.add_argument_group("options that only some methods have").add_argument
    add("--query", metavar="TEXT", help="coverage: a question to answer, or a topic")
    add("--solver", metavar="S", help="coverage: greedy (default) or exact")
    add("--entailment", metavar="E", help="lexical (default), embedding or nli")
    add("--model", metavar="NAME", help="for embedding or nli: a Hugging Face name, or a folder")
    add("--threshold", type=threshold, metavar="T", help="wmvc, ltt: from 0 to 1, or mean")
    add("--time-limit", type=float, metavar="SECONDS", help="for an exact solver")
    add("--clusters", type=int, metavar="K", help="atesc, atesc-2step: how many (default: 5)")
    add("--intermediate-words", type=int, metavar="N", help="atesc-2step (default: 500)")
    add("--seed", type=int, metavar="N", help="atesc, atesc-2step, random (default: 0)")
    return command


def refuse(options: dict[str, Any], names: set[str], when: str) -> None:
    """Raise an error if any of the named options was given."""
    given = names & options.keys()
    if given:
        raise ValueError(f"--{min(given).replace('_', '-')} has no use {when}")

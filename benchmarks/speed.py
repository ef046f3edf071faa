"""Text in, 100 words out: our methods beside their peers, in one run, on news and on fiction.

    python benchmarks/speed.py    # about five minutes on an idle machine

Every timed text is new to the process, so no call repeats an earlier one.
"""

import os
import pickle
import random
import subprocess
import sys
import sysconfig
from functools import cache, partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import lede
import pandas as pd
from peers import sumy_lexrank
from stored import ROOT, store

from entailsum import evaluate, summarize
from entailsum.corpora import load
from entailsum.sentences import sentence_spans

GENRES = {"news": "newts", "fiction": "squality"}
OURS = ["coverage", "atesc", "lexrank", "wmvc"]
SYSTEMS = {method: partial(summarize, method=method) for method in OURS} | {
    "lede": partial(lede.summarize, max_length=600),
    "sumy LexRank": lambda text: sumy_lexrank([text], 100),
}
# A new process for each large run, so that its peak memory is its own. Linux counts it in kB.
ALONE = """import pickle, sys, time
from entailsum import summarize
text = pickle.load(sys.stdin.buffer)
summarize(text[:3000], sys.argv[1])
start = time.perf_counter()
summarize(text, sys.argv[1])
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(seconds, int(peak.split()[1]) / 1024)"""
# sumy's own command, with NLTK's downloaded splitter replaced by an untrained one.
SUMY = """import sys
from nltk.tokenize import PunktSentenceTokenizer, TreebankWordTokenizer
from sumy.nlp.tokenizers import Tokenizer
from sumy.__main__ import main
Tokenizer._get_sentence_tokenizer = lambda self, language: PunktSentenceTokenizer()
Tokenizer._get_word_tokenizer = lambda self, language: TreebankWordTokenizer()
main(sys.argv[1:])"""


@cache
def corpus_text(genre: str) -> tuple[str, list[tuple[int, int]]]:
    text = "\n\n".join(dict.fromkeys(item.documents[0] for item in load(GENRES[genre])))
    return text, sentence_spans(text)


def passages(genre: str, size: int, most: int) -> list[str]:
    """Different stretches of the corpus, each of ``size`` sentences."""
    text, spans = corpus_text(genre)
    starts = range(0, len(spans) - size + 1, size)[:most]
    return [text[spans[start][0] : spans[start + size - 1][1]] for start in starts]


def long_text(genre: str, size: int) -> str:
    """More sentences than the corpus has: each further copy swaps its longer words about."""
    text, spans = corpus_text(genre)
    words = sorted(
        {word for word in text.split(" ") if word.isalpha() and word.islower() and len(word) > 4}
    )
    copies = [text]
    while len(copies) * len(spans) < 1.1 * size:
        swap = dict(zip(words, random.Random(len(copies)).sample(words, len(words)), strict=True))
        copies.append(" ".join(swap.get(word, word) for word in text.split(" ")))
    text = "\n\n".join(copies)
    return text[: sentence_spans(text)[size - 1][1]]


def seconds(function, *arguments, **options) -> float:
    start = perf_counter()
    function(*arguments, **options)
    return perf_counter() - start


def side_by_side(genre: str, size: int, most: int) -> list[tuple]:
    warm, *texts = passages(genre, size, most + 1)
    times = {}
    for name, system in SYSTEMS.items():
        system(warm[:3000])
        times[name] = [seconds(system, text) for text in texts]
    rows = []
    for method in OURS:
        peer = "lede" if method == "coverage" else "sumy LexRank"
        ratio = median(b / a for a, b in zip(times[method], times[peer], strict=True))
        job = f"{method}, {size:,} sentences of {genre}"
        rows.append(
            (job, median(times[method]), f"{ratio:.1f}× {peer} ({show(median(times[peer]))})")
        )
    return rows


def large(genre: str) -> list[tuple]:
    rows, tenth = [], {}
    for size in (10_000, 100_000):
        text = pickle.dumps(long_text(genre, size))
        for method in OURS if size == 10_000 else OURS[:-1]:
            printed = subprocess.check_output([sys.executable, "-c", ALONE, method], input=text)
            time, megabytes = map(float, printed.split())
            remark = f"{megabytes:.0f} MB"
            if method in tenth:
                remark += f"; {time / tenth[method]:.1f}× the time of a tenth"
            if method in tenth or method == "wmvc":
                rows.append((f"{method}, {size:,} sentences of {genre}", time, remark))
            tenth[method] = time
    return rows


def commands(folder: Path) -> list[tuple]:
    def run(*command, repeats=7):
        quiet = partial(subprocess.run, command, check=True, capture_output=True, cwd=folder)
        return median(seconds(quiet) for _ in range(repeats))

    (article := folder / "article.txt").write_text(passages("news", 30, 1)[0], encoding="utf-8")
    ours = Path(sysconfig.get_path("scripts"), "entailsum")
    sumy = run(sys.executable, "-c", SUMY, "lex-rank", "--length=5", f"--file={article}")
    rows = [("command, --help", run(ours, "--help"), "")]
    for method in OURS:
        time = run(ours, article, "--method", method)
        rows.append(
            (f"command, {method}, an article", time, f"{sumy / time:.1f}× sumy's ({show(sumy)})")
        )
    notebooks = sorted((ROOT / "notebooks").glob("*.ipynb"))
    times = [run(sys.executable, "-m", "papermill", n, os.devnull, repeats=1) for n in notebooks]
    rows.append(("papermill, notebook 00", times[0], ""))
    rows.append(("papermill, the slowest lesson", max(times[1:]), ""))
    time = seconds(evaluate, "aclsum", ["lead", "coverage"], progress=False)
    return [*rows, ("evaluate, 250 papers, 2 methods, 1 worker", time, "")]


def show(time: float) -> str:
    return f"{time:.1f} s" if time >= 1 else f"{1000 * time:.{1 if time < 0.1 else 0}f} ms"


if __name__ == "__main__":
    rows = [
        row
        for size, most in [(30, 200), (1000, 7)]
        for genre in GENRES
        for row in side_by_side(genre, size, most)
    ]
    rows += [row for genre in GENRES for row in large(genre)]
    with TemporaryDirectory() as folder:
        rows += commands(Path(folder))
    table = pd.DataFrame(rows, columns=["job", "time", "speed against the peer; memory"])
    store("speed", table, table.assign(time=table["time"].map(show)))

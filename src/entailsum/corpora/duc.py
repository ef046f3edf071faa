"""DUC 2002-2004 in NIST's layout, for those who hold it. Tried on invented files only."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from entailsum.corpora.corpus import Item
from entailsum.readers import decode

SUMMARY = re.compile(r"<SUM\b([^>]*)>(.*?)</SUM>", re.DOTALL)  # <SUM DOCREF="AP01">Text</SUM>
ATTRIBUTE = re.compile(r'(\w+)="\s*(.*?)\s*"')  # DOCREF="AP01"
BODY = re.compile(r"<(LEADPARA|LP|TEXT)>(.*?)</\1>", re.DOTALL)
TAG = re.compile(r"</?[A-Za-z][^<>]*>")
PARAGRAPH_START = re.compile(r"</?P>|\n\s")  # a tag, a blank line or an indent
# As in D30001.M.100.T.A. People are letters, and the competing systems are numbers.
HUMAN_SUMMARY_NAME = re.compile(r"(?P<topic>D\d+)\.M\.100\.[A-Z]\.(?P<author>[A-Z])", re.IGNORECASE)
Summaries = Iterator[tuple[str, str, str]]  # the item, the author and the text


def duc(docs: Path, summaries: Path, encoding: str | None = None) -> list[Item]:
    """Read one of the papers' 100-word tasks.

    ``docs`` has a folder of articles for each topic (d061j/AP880911-0016). Where ``summaries``
    has ``perdocs`` files (2002), an item is an article. Otherwise it is a topic, summarized in
    files such as D30001.M.100.T.A (task 2 of 2003 and 2004).
    """
    perdocs = sorted(summaries.rglob("perdocs"))
    found = _of_articles(perdocs, encoding) if perdocs else _of_topics(summaries, encoding)
    written: dict[str, dict[str, str]] = defaultdict(dict)
    for item, author, text in found:
        written[item][author] = text

    articles = defaultdict(list)
    for path in sorted(docs.glob("[dD]*/[!.]*")):
        body = BODY.findall(_read(path, encoding))
        if not body:
            raise ValueError(f"{path} has no <TEXT>; docs must hold NIST's articles unchanged")
        topic = _topic(path.parent.name)
        item = f"{topic}/{path.name}" if perdocs else topic
        articles[item].append("\n\n".join(_prose(text) for _, text in body))
    return [Item(id, texts, list(written[id].values())) for id, texts in articles.items()]


def _of_articles(perdocs: list[Path], encoding: str | None) -> Summaries:
    for path in perdocs:
        folder = path.parent.name
        for tag, text in SUMMARY.findall(_read(path, encoding)):
            attributes = dict(ATTRIBUTE.findall(tag))
            item = f"{_topic(folder)}/{attributes.get('DOCREF')}"
            if prose := _prose(text):
                yield item, attributes.get("SUMMARIZER", folder), prose


def _of_topics(summaries: Path, encoding: str | None) -> Summaries:
    for path in sorted(summaries.rglob("*")):
        if name := HUMAN_SUMMARY_NAME.fullmatch(path.name):
            yield _topic(name["topic"]), name["author"], _prose(_read(path, encoding))


def _read(path: Path, encoding: str | None) -> str:
    return decode(path.read_bytes(), str(path), encoding)


def _topic(name: str) -> str:
    """Return a topic's id without the letters after it: d061j, d061jb and D061 all give d061."""
    return re.sub(r"(?<=\d)[a-z]+$", "", name.lower())


def _prose(sgml: str) -> str:
    """Return the text without its tags, with each paragraph on one line."""
    paragraphs = [html.unescape(TAG.sub(" ", text)) for text in PARAGRAPH_START.split(sgml)]
    return "\n\n".join(" ".join(text.split()) for text in paragraphs if text.strip())

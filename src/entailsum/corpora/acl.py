"""ACLSum, which is installed with the package: 250 research papers with summaries."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from aclsum import ACLSum

from entailsum.budget import TIE_DECIMALS
from entailsum.corpora.corpus import Item, keep_apart, untokenize

CLUSTER_SIZE = 10  # as in DUC 2003 and 2004


def all_papers(*splits: str) -> list[Any]:
    """Return the papers of these splits, or of all three, as the aclsum package has them."""
    return [paper for split in splits or ("train", "val", "test") for paper in ACLSum(split)]


def aspect_summaries(paper: Any) -> list[str]:
    """Return a paper's three human summaries, which together are its reference."""
    return [paper.summaries[aspect] for aspect in ("challenge", "approach", "outcome")]


def aclsum(*splits: str) -> Iterator[Item]:
    """Read each paper's abstract, introduction and conclusion, with its summaries as one text."""
    for paper in all_papers(*splits):
        text = keep_apart(paper.get_all_sentences())
        reference = keep_apart(aspect_summaries(paper))
        yield Item(paper.id, [text], [reference])


def aclsum_clusters() -> Iterator[Item]:
    """Group the papers in tens, by taking the ten that are most alike until too few are left.

    Likeness is the cosine of tf-idf vectors. A group's references are those of its papers.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    papers = list(aclsum())
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    vectors = vectorizer.fit_transform(paper.documents[0] for paper in papers)
    cosine = (vectors @ vectors.T).toarray().round(TIE_DECIMALS)
    left = np.arange(len(papers))
    while len(left) >= CLUSTER_SIZE:
        among = cosine[np.ix_(left, left)]
        nearest = np.argsort(-among, axis=1, kind="stable")[:, :CLUSTER_SIZE]
        tightest = np.take_along_axis(among, nearest, axis=1).sum(axis=1).argmax()
        members = [papers[i] for i in left[nearest[tightest]]]
        documents = [paper.documents[0] for paper in members]
        references = [paper.references[0] for paper in members]
        yield Item(f"near-{members[0].id}", documents, references)
        left = np.delete(left, nearest[tightest])


def aclsum_paper(id: str = "P17-1143") -> tuple[str, str, str]:
    """Return the title, the credit and the whole text of a paper, by its ACL Anthology id."""
    paper = next((paper for paper in all_papers() if paper.id == id), None)
    if paper is None:
        raise ValueError(f"id={id!r} is not in aclsum; the items of load('aclsum') have the ids")
    parse = paper.get_fulltext_parse()
    blocks = parse["pdf_parse"]["abstract"] + parse["pdf_parse"]["body_text"]
    prose = []
    for heading, section in groupby(blocks, key=itemgetter("section")):
        prose += [f"# {heading}"] if heading else []
        prose += [untokenize(block["text"]) for block in section if block["text"] != "EQUATION"]
    authors = ", ".join(" ".join([a["first"], *a["middle"], a["last"]]) for a in parse["authors"])
    credit = f"{authors}. ACL Anthology {id}, as distributed in the ACLSum corpus."
    return paper.title, credit, "\n\n".join(prose)

"""What ``verify`` returns: a verdict on each claim, with the evidence for it."""

from dataclasses import asdict, dataclass, field
from pathlib import PureWindowsPath
from typing import Any

from entailsum.display import render

SUPPORTED = "supported"
CONTRADICTED = "contradicted"
NOT_FOUND = "not found"


def labelled(label: str, text: str) -> str:
    """Return the text after its label and a colon, or the text alone if there is no label."""
    return f"{label}: {text}" if label else text


@dataclass(frozen=True)
class Evidence:
    """A sentence of the source, or a row of one of its tables.

    Attributes:
        text: the source's own words.
        file: the name of its document.
        page: the page that it starts on, if its format has pages.
        speaker: who said or wrote it, in a transcript or an e-mail.
        lead_in: the words that introduce its list or its table, such as "Do not".
        quoted: whether it stands in an older e-mail that a reply quotes.
    """

    text: str
    file: str = ""
    page: int | None = None
    speaker: str = ""
    lead_in: str = ""
    quoted: bool = False

    @property
    def place(self) -> str:
        """Where it stands, such as "report.pdf, p. 4". The file's folder is left out."""
        parts = [PureWindowsPath(self.file).name]  # which takes both kinds of slash
        if self.page:
            parts.append(f"p. {self.page}")
        if self.quoted:
            parts.append("quoted from an older e-mail")
        return ", ".join(filter(None, parts))

    def __str__(self) -> str:
        return labelled(self.speaker, labelled(self.lead_in, self.text))


@dataclass(frozen=True)
class Claim:
    """A sentence, heading or table row of the summary, and the verdict on it.

    Attributes:
        text: the summary's own words.
        score: from 0 to 1. It ranks claims, and is not a probability.
        verdict: "supported", "contradicted" or "not found".
        evidence: the few parts of the source that match it best.
        missing: its names and numbers that are nowhere in the source.
        checked_by: "model", or "words" if no model read it.
        label: the headings and lead-ins that it was read with, such as "Safe for children".
    """

    text: str
    score: float
    verdict: str
    evidence: list[Evidence]
    missing: list[str]
    checked_by: str
    label: str = ""

    def __str__(self) -> str:
        return labelled(self.label, self.text)


@dataclass(frozen=True)
class Line:
    """A block of the summary, as the page shows it.

    Each of its ``parts`` is a text with the number of its claim, or with None if it is not one.
    """

    kind: str
    level: int
    parts: list[tuple[str, int | None]]


@dataclass(frozen=True)
class Report:
    """The verdicts on a summary.

    Attributes:
        score: the lowest of the claims' scores.
        supported: whether every claim is supported.
        claims: in the summary's order.
        omitted: main sentences of the source that the summary leaves out.
        notes: what the readers had to leave out, and a caution.
        unchecked: the parts of the summary that state nothing, such as "Key points".
        models: the name, revision and number type of each model that was used.
        lines: the whole summary, for the page.
    """

    score: float
    supported: bool
    claims: list[Claim]
    omitted: list[Evidence]
    notes: list[str]
    unchecked: list[str] = field(default_factory=list)
    models: list[dict[str, str | None]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    @property
    def supported_share(self) -> float:
        """The share of the claims that are supported, from 0 to 1."""
        return sum(claim.verdict == SUPPORTED for claim in self.claims) / len(self.claims)

    @property
    def doubtful_numbers(self) -> list[int]:
        """The numbers of the claims that are not supported: contradicted first, then by score."""
        flagged = [
            (claim.verdict != CONTRADICTED, claim.score, i)
            for i, claim in enumerate(self.claims)
            if claim.verdict != SUPPORTED
        ]
        return [i for *_, i in sorted(flagged)]

    @property
    def doubtful(self) -> list[Claim]:
        """The claims that are not supported, with the most doubtful first."""
        return [self.claims[i] for i in self.doubtful_numbers]

    @property
    def worst(self) -> Claim:
        """The most doubtful claim, or the one with the lowest score if all are supported."""
        return self.doubtful[0] if self.doubtful else min(self.claims, key=lambda c: c.score)

    def to_dict(self) -> dict[str, Any]:
        """Return the report as plain data, ready for JSON."""
        data = asdict(self)
        del data["lines"]
        return data

    def page(self, title: str = "Check of a summary") -> str:
        """Return an HTML page that needs no other file, to save or to send on."""
        return render("verify_page.html", report=self, title=title)

    def __repr__(self) -> str:
        return render("verify.txt", report=self).strip()

    def _repr_html_(self) -> str:
        return render("verify.html", report=self)

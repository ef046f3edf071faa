import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from entailsum import Document, Language, summarize, verify
from entailsum.beyond.meaning import NLI, REVISIONS, Embedding, installed
from entailsum.prose.blocks import Block
from entailsum.samples import sample_path
from entailsum.verification import MODEL
from entailsum.verification.claims import missing, split_claims, vocabulary

needs_models = pytest.mark.skipif(not installed(), reason='needs pip install ".[models]"')
ARTICLE = sample_path()


@dataclass(frozen=True)
class Fixed(NLI):
    """Gives every pair the same probabilities, and needs no model."""

    entailed: float = 0.9
    contradicted: float = 0.0

    def probabilities(self, pairs, label="entail"):
        return np.full(len(pairs), self.entailed if label == "entail" else self.contradicted)


def claim_of(text, source, entailment="lexical", **options):
    [claim] = verify(text, source, entailment=entailment, **options).claims
    return claim


@pytest.mark.parametrize(
    "answer",
    [
        "The dam will go. It is unsafe.",
        "The dam will go [1]. It is unsafe.[2][3]",
        "Here is a summary: The dam will go. It is unsafe.",
        "Sure! Here's a concise summary of the passage:\n\nThe dam will go.\nIt is unsafe.",
        "Here is a summary of the report.\n\nThe dam will go. It is unsafe.",
        "Based on the text, here are the 2 key points:\n1. The dam will go.\n2) It is unsafe.",
        "# Marlow Falls in 2024\n\n- The dam **will** go.\n  * It is _unsafe_.",
        "**What was decided**\r\n• The dam will go.\r\n\r\n**Why:**\r\n• It is unsafe.\r\n",
        "Summary\nThe dam will go.\n\nKey points:\n- It is unsafe.\n\n---\nI hope this helps!",
        "TL;DR: The dam will\ngo. It is unsafe. Let me know if you need more.",
        "```markdown\nThe dam will go.\n\nIt is unsafe.\n```",
        "Key Findings\n============\nThe dam will go. It is unsafe.",
    ],
)
def test_only_claims_are_claims(answer):
    assert split_claims(answer) == ["The dam will go.", "It is unsafe."]


@pytest.mark.parametrize(
    "text",
    [
        "Revenue rose 5%",
        "Dam removed",
        "The company lost its licence for three reasons:",
        "Here is where the ship hit the bridge.",
        "Ann: will send the file_name by Friday",
        "The summary judgment was reversed.",
        "Output is 2 * 3 tonnes.",
    ],
)
def test_what_looks_like_a_heading_but_says_something_is_checked(text):
    assert split_claims(f"{text}\n\nIt is unsafe.") == [text, "It is unsafe."]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("Ruth Okafor paid $1,500 in the 3rd quarter for 25 of Alder's boats.", []),
        ("The mayor, Ruth Jensen, paid $5,100.", ["Ruth Jensen", "5,100"]),
        ("Jensen praised it, and Jensen's dog had 2.5 boats.", ["Jensen", "2.5"]),
        ("Spending was 1500 in Q3. ", []),
        ("Key Decision: Boats were bought from the Alders.", []),
        ("It cost 1.5 or 15.", ["1.5", "15"]),
    ],
)
def test_missing_names_and_numbers(claim, expected):
    source = "In the third quarter ruth okafor paid Alder 1, 500 dollars for twenty-five boats."
    assert missing(claim, vocabulary(source, Language("en")), Language("en")) == expected


def test_evidence_covers_the_claim_with_up_to_three_sentences():
    source = "Ann keeps bees. Ann keeps goats and hens. Rain fell. Bo sells honey. Cy buys wax."
    evidence = claim_of("Ann keeps goats and Bo sells honey.", source).evidence
    assert [s.text for s in evidence] == ["Ann keeps goats and hens.", "Bo sells honey."]
    assert len(claim_of("Bees, goats, rain, honey and wax exist.", source).evidence) == 3
    assert claim_of("Zebras gallop.", source).evidence == []


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        (
            "Rain fell. Bo came. He sold the honey.",
            "Honey was sold.",
            "Bo came.|He sold the honey.",
        ),
        ("Al: Is Friday free?\nBo: No.\nAl: Oh.", "Friday is free.", "Al: Is Friday free?|Bo: No."),
        ("Al: Right. I sold honey.\nBo: Thanks.", "Bo sold honey.", "Al: I sold honey."),
        ("Al: Right.\n\nWe sold honey.\n\nBo: Good.", "Al sold honey.", "Al: We sold honey."),
        (
            "From: Al Roy <al@example.com>\nTo: Bo <bo@example.com>\n\nHi Bo,\n\nI sold honey.",
            "Bo sold honey.",
            "Al Roy: I sold honey.",
        ),
    ],
)
def test_evidence_keeps_what_a_sentence_depends_on(source, text, expected, tmp_path):
    path = tmp_path / ("mail.eml" if source.startswith("From") else "talk.txt")
    path.write_text(source, encoding="utf-8")
    for documents in (source, path):
        assert "|".join(map(str, claim_of(text, documents).evidence)) == expected


def test_evidence_has_its_file_and_page_and_may_be_a_caption():
    text = "The ferry sails daily. The fare is nine euros."
    blocks = [
        Block("paragraph", text, page=4, page_breaks=(23,), start=0),
        Block("caption", "The harbour at dawn.", page=7),
    ]
    documents = ["Rain fell.", Document(text, name="b.pdf", blocks=blocks)]
    claim = claim_of("The ferry to the harbour has a fare.", documents)
    assert [(s.file, s.page) for s in claim.evidence] == [("b.pdf", 4), ("b.pdf", 5), ("b.pdf", 7)]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("the dam did NOT  fail", "supported"),
        ("The dam did fail.", "not found"),
        ("The ferry sank.", "not found"),
        ("It was 2 degrees.", "not found"),
        ("The mill closed.", "not found"),
    ],
)
def test_lexical_supports_only_whole_copies(text, verdict):
    source = "The dam did not fail. Nobody says the ferry sank. It was -2 degrees. The mill closed?"
    assert claim_of(text, source).verdict == verdict


@pytest.mark.parametrize("name", ["article", "cluster", "story", "spanish", "chinese"])
def test_our_own_summaries_are_supported(name):
    summary = summarize(sample_path(name), sentences=5)
    report = verify(summary.text, sample_path(name), entailment="lexical")
    assert report.supported and report.score == 1 and report.omitted == []


def test_score_and_verdict_by_hand():
    source = "The ferry carries cars."  # the claim has 3 words and 3 pairs; this has 2 and 2
    claim = claim_of("The ferry carries lorries.", source, Fixed(entailed=0.6, contradicted=0.1))
    assert claim.verdict == "supported" and claim.score == pytest.approx(0.9 * (0.6 + 8 / 6) / 3)
    denies = Fixed(entailed=0, contradicted=0.9)
    assert claim_of("The ferry carries lorries.", source, denies).verdict == "contradicted"
    assert claim_of("A choir sang about cars all night.", source, denies).verdict == "not found"
    assert claim_of("The ferry carries 12 cars.", source, Fixed()).verdict == "not found"
    assert claim_of("The ferry carries cars to Oban.", source, Fixed()).verdict == "not found"
    assert claim_of("The ferry carries SUVS.", source, Fixed()).verdict == "supported"
    assert claim_of("Zebras gallop.", source, Fixed()).verdict == "not found"
    report = verify(f"{source} The ferry carries lorries.", source, entailment=Fixed())
    assert report.score == report.claims[1].score < report.claims[0].score == 1


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("La presa no falló durante la tormenta.", "La presa falló durante la tormenta."),
        ("Tama nie pękła w nocy.", "Tama pękła w nocy."),
        ("大坝在暴雨中没有倒塌。", "大坝在暴雨中倒塌了。"),
        ("The Alder dam did not fail.", "La presa de Alder se rompió anoche."),
        ("La presa de Alder no se rompió anoche.", "The Alder dam failed."),
        ("The dam held.", "The dam held, " + "and the dam held, " * 50 + "and then it broke."),
    ],
)
def test_a_model_is_not_believed_on_what_it_cannot_read(source, text):
    report = verify(text, source, entailment=Fixed())
    assert not report.supported and "No model read" in str(report)


def test_only_a_model_of_ones_own_reads_a_named_language():
    pair = ("La presa se rompió.", "Anoche la presa falló.")
    assert claim_of(*pair, Fixed("multilingual"), language="es").verdict == "supported"
    assert claim_of(*pair, Fixed("multilingual")).verdict == "not found"
    assert claim_of(*pair, Fixed(), language="es").verdict == "not found"


def test_omitted_is_what_the_summary_leaves_out():
    first, *rest = [sentence.text for sentence in summarize(ARTICLE, sentences=5).sentences]
    omitted = verify(first, ARTICLE, entailment="lexical").omitted
    assert len(omitted) >= 3 and {s.text for s in omitted} <= set(rest)
    assert {s.file for s in omitted} == {str(ARTICLE)}
    reworded = verify("Marlow Falls will lose its dam.", ARTICLE, entailment=Fixed())
    assert "Marlow Falls" in first and first not in [s.text for s in reworded.omitted]


def test_the_report_as_text_data_and_html():
    source = Document("The <script>x</script> tag costs $5.", name="<b>.txt")
    report = verify("The <script>y</script> tag costs $6.", source, entailment="lexical")
    assert str(report).splitlines()[:3] == [
        "NOT FOUND*: The <script>y</script> tag costs $6.",
        "    > The <script>x</script> tag costs $5. [<b>.txt]",
        "    Not in the source: 6",
    ]
    page, data = report._repr_html_(), json.loads(json.dumps(report.to_dict()))
    assert "<script" not in page and "&lt;b&gt;.txt" in page and "tex2jax_ignore" in page
    assert data["claims"][0]["missing"] == ["6"] and data["supported"] is False
    assert all("proves nothing" in form for form in (str(report), page, data["notes"][-1]))


@pytest.mark.parametrize(
    ("summary", "options", "message"),
    [
        ("", {}, "no claim"),
        ("Here is a summary:\n# Title", {}, "no claim"),
        ("summary.txt", {}, "pass a Path"),
        ("It fell.", {"entailment": "embedding"}, "nli, lexical"),
    ],
)
def test_bad_input(summary, options, message):
    with pytest.raises(ValueError, match=message):
        verify(summary, ARTICLE, **options)


def test_without_the_extra_the_error_gives_the_install_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ValueError, match=re.escape('pip install ".[models]"')):
        verify("The dam fell.", "The dam fell.", entailment=NLI("unused"))


def test_the_default_models_are_pinned():
    for name in (MODEL, NLI.model, Embedding.model):
        assert re.fullmatch("[0-9a-f]{40}", REVISIONS[name])


@needs_models
def test_a_real_model_gives_all_three_verdicts():
    summary = """Inspectors found deep cracks in the spillway.
    The federal grant can be spent on repairs.
    The museum will sell ice cream."""
    report = verify(summary, ARTICLE, entailment=NLI())
    assert [claim.verdict for claim in report.claims] == ["supported", "contradicted", "not found"]
    assert Path(report.claims[1].evidence[0].file) == ARTICLE

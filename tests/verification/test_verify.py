import json
import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from entailsum import Document, summarize, verify
from entailsum.beyond.meaning import NLI, Embedding
from entailsum.beyond.networks import (
    MEGABYTES,
    MULTILINGUAL_CHECKER,
    REVISIONS,
    SMALL_CHECKER,
    installed,
)
from entailsum.prose.blocks import Block
from entailsum.samples import sample_path
from entailsum.verification import MODEL, judges
from entailsum.verification.passages import MOST_WORDS

needs_models = pytest.mark.skipif(not installed(), reason='needs pip install ".[models]"')
ARTICLE = sample_path()
LEAFLET = """# Ferry guide

The ferry sails daily. See [the map](https://example.org/map).

## Do not

- Feed the gulls.
- Lean on the rail.

These rules hold at sea.

## Fares

| Ticket | Price |
|---|---|
| Child | $6 |
| Adult | $19 |
"""
THREAD = """From: Al Roy <al@example.com>
To: Bo Day <bo@example.com>
Subject: Re: Sailing

Hi Bo,

The ferry now sails on 22 May. I sold the honey.

On Mon, 4 May 2026, Bo Day <bo@example.com> wrote:
> The ferry sails on 15 May.
> I will paint the mast.
"""


class Recorder:
    """Gives every pair the same probabilities, and remembers each call."""

    def __init__(self, entailed=0.95, contradicted=0.0):
        self.answer = (entailed, contradicted)
        self.calls = []

    def __call__(self, pairs):
        self.calls.append(pairs)
        return [self.answer] * len(pairs)


@dataclass(frozen=True)
class Agreeable(NLI):
    """A model that finds everything entailed, and needs no download."""

    def probabilities(self, pairs, label="entail"):
        return np.full(len(pairs), 0.8 if label == "entail" else 0.0)

    def reads_whole(self, hypothesis):
        return len(hypothesis) < 800


@pytest.fixture
def no_downloads(monkeypatch):
    monkeypatch.setattr(judges, "NLI", Agreeable)
    monkeypatch.setattr(judges, "check_installed", lambda: None)
    monkeypatch.setattr(judges.ModelJudge, "record", lambda self: {"model": self.model.model})


def saved(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def passage_for(text, source):
    judge = Recorder()
    verify(text, source, entailment=judge)
    return judge.calls[0][0][0]


def claim_of(text, source, entailment="lexical", **options):
    [claim] = verify(text, source, entailment=entailment, **options).claims
    return claim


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
        ("Al: Right. I sold honey.\nBo: Thanks.", "Honey was sold.", "Al: I sold honey."),
        ("Al: Hi.\n\nWe sold honey.\n\nBo: Oh.\nAl: Ha.", "Honey sold.", "Al: We sold honey."),
        ("From: Al <al@example.com>\n\nI sold honey.", "Honey was sold.", "Al: I sold honey."),
    ],
)
def test_evidence_keeps_what_a_sentence_depends_on(source, text, expected, tmp_path):
    for documents in (source, saved(tmp_path, "talk.txt", source)):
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
    claim = claim_of("The ferry carries lorries.", source, Recorder(0.6, 0.1))
    assert claim.verdict == "supported"
    assert claim.score == pytest.approx(0.9 * (0.75 * 0.6 + 0.25 * 4 / 6))
    denies = Recorder(0, 0.9)
    assert claim_of("The ferry carries lorries.", source, denies).verdict == "contradicted"
    assert claim_of("A choir sang about cars all night.", source, denies).verdict == "not found"
    assert claim_of("The ferry carries cars to Oban.", source, Recorder()).verdict == "not found"
    assert claim_of("The ferry carries SUVS.", source, Recorder()).verdict == "supported"
    assert claim_of("The ferry carries Red Cars.", source, Recorder()).verdict == "supported"
    assert claim_of("Zebras gallop.", source, Recorder()).verdict == "not found"
    report = verify(f"{source} The ferry carries lorries.", source, entailment=Recorder())
    assert report.score == report.claims[1].score < report.claims[0].score == 1


def test_a_sum_is_never_contradicted():
    source = "We hired 14 drivers in July and 9 drivers in August."
    for judge in (Recorder(), Recorder(0, 1)):
        assert (
            claim_of("We hired 23 drivers in July and August.", source, judge).verdict
            == "not found"
        )


def test_a_function_reads_all_claims_in_one_call():
    judge = Recorder()
    report = verify("Costs are $14 million. Salmon will return.", ARTICLE, entailment=judge)
    assert [len(pairs) for pairs in judge.calls] == [2]
    assert report.models == [{"model": "Recorder", "revision": None, "dtype": None}]
    assert verify("Salmon return.", ARTICLE, entailment=lambda pairs: np.ones(len(pairs))).supported


@pytest.mark.parametrize("answer", [[1.5], [np.nan], [], ["yes"], 0.5, None, [[0.1, 0.2, 0.7]]])
def test_a_function_that_gives_no_probabilities_is_refused(answer):
    with pytest.raises(ValueError, match="probability from 0 to 1"):
        verify("Salmon will return.", ARTICLE, entailment=lambda pairs: answer)


def test_the_model_reads_more_than_the_report_shows_but_not_everything():
    sentences = [f"The ferry took crate {n} over the bay to the far pier." for n in range(200)]
    claim = "A ferry moved crate 100."
    passage = passage_for(claim, " ".join(sentences))
    assert " ".join(sentences[99:102]) in passage
    assert MOST_WORDS / 3 < len(passage.split()) <= MOST_WORDS
    assert [s.text for s in claim_of(claim, " ".join(sentences)).evidence] == [sentences[100]]


def test_the_passage_has_titles_lead_ins_and_whole_rows(tmp_path):
    leaflet = saved(tmp_path, "leaflet.md", LEAFLET)
    passage = passage_for("Lean on the rail.", leaflet)
    assert passage.startswith("Ferry guide.")
    assert "Do not: Feed the gulls. Do not: Lean on the rail. These rules hold at sea." in passage
    assert "Ticket: Child; Price: $6" in passage_for("A child pays $19.", leaflet)


def test_a_copy_passes_only_in_its_context(tmp_path):
    leaflet = saved(tmp_path, "leaflet.md", LEAFLET)
    assert claim_of("Feed the gulls.", leaflet).verdict == "not found"
    assert claim_of("Do not:\n- Feed the gulls.", leaflet).verdict == "supported"
    assert claim_of("Free:\n- The ferry sails daily.", leaflet).verdict == "not found"
    assert claim_of("Feed the gulls.", leaflet, Recorder(0, 1)).verdict == "contradicted"
    assert claim_of("The ferry sails daily.", leaflet, Recorder(0.3, 0.6)).verdict == "supported"
    assert claim_of("The ferry sails daily.", leaflet, Recorder(0, 1)).verdict == "contradicted"
    assert claim_of("Gulls talk.", "Myth: Gulls talk. Rain fell.").verdict == "not found"


@pytest.mark.parametrize("name", ["leaflet.md", "leaflet.txt", "thread.eml"])
def test_a_source_supports_itself_with_no_model(name, tmp_path):
    text = THREAD if name.endswith("eml") else LEAFLET
    path = saved(tmp_path, name, text)
    judge = Recorder(0, 1)
    assert verify(path, path, entailment=judge).supported
    assert verify(text, text, entailment=judge).supported
    assert name.endswith("eml") or verify(text, path, entailment=judge).supported
    assert not judge.calls
    assert not verify(text.replace("ferry", "bus"), path, entailment="lexical").supported


@pytest.mark.parametrize("name", ["thread.eml", "pasted.txt"])
def test_a_reply_overrules_the_mail_that_it_quotes(name, tmp_path):
    def answer(text, claim):  # it believes the last date in its passage
        if "mast" in claim:
            return float("mast" in text), 0
        return (1, 0) if re.findall(r"\d+ May", text)[-1] in claim else (0, 1)

    def judge(pairs):
        return [answer(text, claim) for text, claim in pairs]

    thread = saved(tmp_path, name, THREAD)
    claim = claim_of("The ferry sails on 15 May.", thread, judge)
    assert claim.verdict == "contradicted" and any("22 May" in s.text for s in claim.evidence)
    assert claim_of("The ferry sails on 15 May.", thread).verdict == "not found"
    assert claim_of("Bo's ferry sails on 22 May.", thread, judge).verdict == "supported"
    claim = claim_of("Bo will paint the mast.", thread, judge)
    assert claim.verdict == "supported"
    assert [str(s) for s in claim.evidence if s.quoted] == ["Bo Day: I will paint the mast."]
    assert "Al Roy: I sold the honey." in passage_for("Bo sold the honey.", thread)


def test_windows_line_ends_change_nothing():
    summary = "**Key points**\n- The **ferry**\n  sails daily."
    assert verify(summary.replace("\n", "\r\n"), LEAFLET, entailment="lexical").supported


def test_a_label_is_not_taken_for_a_speaker():
    source = "Keywords: honey, wax.\n\nSource: The Bee Board.\n\nWe sold the honey in spring."
    assert not any(s.speaker for s in claim_of("They sold honey in spring.", source).evidence)


def test_a_table_in_an_html_summary_is_checked(tmp_path):
    rows = "<tr><th>Ticket</th><th>Price</th></tr><tr><td>Child</td><td>$60</td></tr>"
    summary = saved(tmp_path, "s.html", f"<p>The ferry sails daily.</p><table>{rows}</table>")
    report = verify(summary, saved(tmp_path, "leaflet.md", LEAFLET), entailment=Recorder())
    assert [(str(c), c.missing) for c in report.doubtful] == [("Ticket: Child; Price: $60", ["60"])]


def test_the_headers_of_a_mailed_summary_are_listed_and_not_checked(tmp_path):
    summary = saved(tmp_path, "s.eml", "From: Al <al@example.com>\nSubject: Summary\n\nRain fell.")
    report = verify(summary, "Rain fell. It was wet.", entailment="lexical")
    assert report.supported and report.unchecked == ["From: Al <al@example.com>", "Summary"]


FOREIGN = [
    ("La presa no falló durante la tormenta.", "La presa falló durante la tormenta."),
    ("Tama nie pękła w nocy.", "Tama pękła w nocy."),
    ("大坝在暴雨中没有倒塌。", "大坝在暴雨中倒塌了。"),
    ("The Alder dam did not fail.", "La presa de Alder se rompió anoche."),
    ("La presa de Alder no se rompió anoche.", "The Alder dam failed."),
]


@pytest.mark.parametrize(("source", "text"), FOREIGN)
def test_other_languages_go_to_the_multilingual_model(source, text, no_downloads):
    assert verify(text, source).models == [{"model": MULTILINGUAL_CHECKER}]


def test_english_goes_to_the_large_model_which_must_be_surer(no_downloads):
    report = verify("The dam gave way.", "The dam failed.")
    assert report.models == [{"model": MODEL}] and not report.supported
    assert verify("The dam gave way.", "The dam failed.", entailment=Agreeable()).supported


@pytest.mark.parametrize(
    ("source", "text"), [*FOREIGN, ("The dam held.", "The dam held, " * 60 + "and then it broke.")]
)
def test_a_model_is_not_believed_on_what_it_cannot_read(source, text):
    report = verify(text, source, entailment=Agreeable())
    assert not report.supported and "No model read" in str(report)


def test_only_a_model_of_ones_own_reads_a_named_language(no_downloads):
    pair = ("La presa se rompió.", "Anoche la presa falló.")
    assert claim_of(*pair, Agreeable("multilingual"), language="es").verdict == "supported"
    assert claim_of(*pair, Agreeable("multilingual")).verdict == "not found"
    assert claim_of(*pair, Agreeable(), language="es").verdict == "not found"


def test_omitted_is_what_the_summary_leaves_out():
    first, *rest = [sentence.text for sentence in summarize(ARTICLE, sentences=5).sentences]
    omitted = verify(first, ARTICLE, entailment="lexical").omitted
    assert len(omitted) >= 3 and {s.text for s in omitted} <= set(rest)
    assert {s.file for s in omitted} == {str(ARTICLE)}
    reworded = verify("Marlow Falls will lose its dam.", ARTICLE, entailment=Recorder())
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


def test_the_page_puts_doubts_first_and_cites_pages():
    text = "The ferry sails daily. The <i>fare</i> is 90 euros."
    source = Document(
        text, name="/home/al/b.pdf", blocks=[Block("paragraph", text, page=4, start=0)]
    )
    summary = "Key points:\n- The ferry sails daily.\n- The <script>fare</script> is 95 euros."
    report = verify(summary, source, entailment="lexical")
    page = report.page("<script>")
    assert report.unchecked == ["Key points:"] and "Not checked" in str(report)
    assert page.index('id="claim-2"') < page.index("The summary") < page.index('id="claim-1"')
    assert "[1 · p. 4]" in page and "[2: not found]" in page
    assert not re.search("<script|<i>fare|/home/al", page)


@pytest.mark.parametrize(
    ("summary", "options", "message"),
    [
        ("", {}, "no claim"),
        ("Here is a summary:\n# Key points", {}, "no claim"),
        ("summary.txt", {}, "pass a Path"),
        ("It fell.", {"entailment": "embedding"}, "nli, lexical"),
        ("It fell.", {"entailment": Embedding()}, "nli, lexical"),
    ],
)
def test_bad_input(summary, options, message):
    with pytest.raises(ValueError, match=message):
        verify(summary, ARTICLE, **{"entailment": "lexical"} | options)


def test_without_the_extra_the_error_gives_the_install_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ValueError, match=re.escape('pip install ".[models]"')):
        verify("The dam fell.", "The dam fell.", entailment=NLI("unused"))


def test_the_default_models_are_pinned():
    for name in (MODEL, MULTILINGUAL_CHECKER, NLI.model, Embedding.model):
        assert re.fullmatch("[0-9a-f]{40}", REVISIONS[name]) and name in MEGABYTES


@pytest.mark.slow
@needs_models
def test_a_real_model_gives_all_three_verdicts():
    summary = """Inspectors found deep cracks in the spillway.
    The federal grant can be spent on repairs.
    The museum will sell ice cream."""
    report = verify(summary, ARTICLE, entailment=NLI(SMALL_CHECKER))
    assert [claim.verdict for claim in report.claims] == ["supported", "contradicted", "not found"]
    assert Path(report.claims[1].evidence[0].file) == ARTICLE
    assert report.models[0]["revision"] == REVISIONS[SMALL_CHECKER]
    assert NLI(SMALL_CHECKER).reads_whole("dam " * 250)
    assert not NLI(SMALL_CHECKER).reads_whole("dam " * 260)


@pytest.mark.slow
@needs_models
def test_hard_cases_with_the_default_models():
    if not os.environ.get("ENTAILSUM_CLAIMS"):
        pytest.skip("set ENTAILSUM_CLAIMS to a local folder to run this test")
    folder = Path(os.environ["ENTAILSUM_CLAIMS"])
    cases = json.loads((folder / "short.json").read_text(encoding="utf-8"))
    wrong = [
        case["name"]
        for case in cases
        if verify(case["summary"], folder / case["source"]).supported != case["supported"]
    ]
    assert len(wrong) <= 2, wrong
    assert not verify(folder / "summary_table.docx", folder / "src_results.md").supported

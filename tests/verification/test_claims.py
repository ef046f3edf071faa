import pytest
from hypothesis import given
from hypothesis import strategies as st

from entailsum.verification.claims import Outline, split_claims
from entailsum.verification.summaries import typed_blocks
from entailsum.words import tokenize


@pytest.mark.parametrize(
    "answer",
    [
        "The dam will go. It is unsafe.",
        "The dam will go [1]. It is unsafe.[2][3]",
        "Here is a summary: The dam will go. It is unsafe.",
        "Sure! Here's a concise summary of the passage:\n\nThe dam will go.\nIt is unsafe.",
        "Here is a summary of the report.\n\nThe dam will go. It is unsafe.",
        "Based on the text, here are the 2 key points:\n1. The dam will go.\n2. It is unsafe.",
        "# Overview\n\n- The dam **will** go.\n  * It is _unsafe_.",
        "**What is next**\r\n• The dam will go.\r\n\r\n**Why:**\r\n• It is unsafe.\r\n",
        "Summary\nThe dam will go.\n\nKey points:\n- It is unsafe.\n\n---\nI hope this helps!",
        "TL;DR: The dam will\ngo. It is unsafe. Let me know if you need more.",
        "```markdown\nThe dam will go.\n\nIt is unsafe.\n```",
        "Key Findings\n============\nThe dam will go. It is unsafe.",
        "\n    The [dam](https://example.org) will go.\n    It is unsafe.\n",
        "The dam will go. It is unsafe.\n\nWould you like a 50-word version for LinkedIn?",
        "The dam will go. It is unsafe. Let me know how I can help — I can also shorten it.",
        "**Outlook.** The dam will go.\n\nThe article notes that It is unsafe.",
    ],
)
def test_plain_labels_and_remarks_are_not_claims(answer):
    assert split_claims(answer) == ["The dam will go.", "It is unsafe."]


@pytest.mark.parametrize(
    "text",
    [
        "Revenue rose 5%",
        "Here is where the ship hit the bridge.",
        "Ann: will send the file_name by Friday",
        "The summary judgment was reversed.",
        "The results are important.",
        "Output is 2 * 3 tonnes.",
        "Norvale Foods has filed for bankruptcy",
    ],
)
@pytest.mark.parametrize("marks", ["{}", "**{}**", "## {}"])
def test_a_statement_is_a_claim_however_it_is_set(text, marks):
    if marks == "{}" or "*" not in text:
        assert split_claims(f"{marks.format(text)}\n\nIt is unsafe.") == [text, "It is unsafe."]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (
            "Safe for children:\n- It is sweet.\n\nIt is red.",
            "Safe for children: It is sweet.|It is red.",
        ),
        ("**Ann:**\n- Row.\n- Sail.\n\n**Bo:**\n- Steer.", "Ann: Row.|Ann: Sail.|Bo: Steer."),
        ("## Ann\n### Monday\n- Row.\n## Bo\nSteer.", "Ann: Monday: Row.|Bo: Steer."),
        ("**Ann**\nRow.\n\nSail.\n\n**Bo**\nSteer.", "Ann: Row.|Ann: Sail.|Bo: Steer."),
        ("Decisions:\n- Sell the boat.", "Decisions: Sell the boat."),
        ("- Ann\n  - Row.\n  - Sail.\n- Rain fell.", "Ann: Row.|Ann: Sail.|Rain fell."),
        ("Ann: Row. Sail.\nRain fell.", "Ann: Row.|Ann: Sail.|Rain fell."),
        ("# Mill Closes\n\nRain fell. It is wet.", "Mill Closes: Rain fell.|It is wet."),
        (
            "Here is a summary of the mill:\n\n# Mill News\n\nIt shut. Wet.",
            "mill: Mill News: It shut.|Wet.",
        ),
        (
            "**Why now?**\nRain fell.\n\nWhy not?\n\nWet.",
            "Why now?: Rain fell.|Why not?|Wet.",
        ),
        ("It sank. It had two faults:\n- a leak", "It sank.|It had two faults: a leak"),
        ("Rain fell.\n\n**Mill closed**", "Rain fell.|Mill closed"),
        ("Rain fell.\n\nMill closed\n\nDam gone\n\nWet.", "Rain fell.|Mill closed|Dam gone: Wet."),
        ("| Pack | Price |\n|---|---|\n| Small | $6 |", "Pack: Small; Price: $6"),
        ("Here are the key points: the firm is bankrupt.", "the firm is bankrupt."),
        ("Here is a summary of how Bo stole $5.", "Bo stole $5."),
        ("Let me know if you want to hear why Bo was arrested.", "Bo was arrested."),
    ],
)
def test_labels_are_read_with_what_stands_under_them(answer, expected):
    assert "|".join(split_claims(answer)) == expected


def test_a_cell_beyond_the_header_is_not_dropped():
    assert "fraud" in " ".join(split_claims("| A | B |\n|---|---|\n| x | y | fraud |"))


FORMS = ["{}", "{}.", "{}:", "# {}", "### {}", "**{}**", "- {}", "  - {}:", "{}: it.", "| {} | a |"]


@given(st.lists(st.tuples(st.sampled_from(FORMS), st.sampled_from(["\n", "\n\n"])), max_size=8))
def test_no_word_escapes_the_check(lines):
    words = [f"zebra{letter}" for letter in "abcdefgh"[: len(lines)]]
    text = "".join(form.format(word) + end for word, (form, end) in zip(words, lines, strict=True))
    outline = Outline("en")
    outline.add_blocks(typed_blocks(text))
    assert set(words) <= set(tokenize(" ".join(map(str, outline.statements))))
    numbers = [number for line in outline.lines for _, number in line.parts if number is not None]
    assert sorted(numbers) == list(range(len(outline.statements)))

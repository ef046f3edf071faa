import pytest

from entailsum import verify
from entailsum.verification.dates import with_dates_in_words


def as_read(claim, source, **options):
    """Return the claim as a model would get it, and its missing names and numbers."""
    pairs = []

    def agreeable(given):
        pairs.extend(given)
        return [1.0] * len(given)

    [checked] = verify(claim, source, entailment=agreeable, **options).claims
    assert (checked.verdict == "supported") == (not checked.missing)
    return pairs[0][1], checked.missing


@pytest.mark.parametrize(
    ("claimed", "written"),
    [
        ("$4.18 million", "$4,180,000"),
        ("$4,180,000", "$4.18 million"),
        ("$4.2m", "$4,180,000"),
        ("about $4 million", "$4,180,000"),
        ("more than $4 million", "$4.18 million"),
        ("nearly 1,200", "1 190"),
        ("$2.5bn", "$2,500 million"),
        ("$310", "$310.00"),
        ("1200", "1,200"),
        ("64%", "64.1%"),
        ("0.05", ".05"),
    ],
)
def test_an_amount_is_put_in_the_form_that_the_source_has(claimed, written):
    assert as_read(f"Sales were {claimed}.", f"Sales came to {written}.") == (
        f"Sales were {written}.",
        [],
    )


@pytest.mark.parametrize(
    ("claimed", "written"),
    [
        ("4.18 billion", "4,180,000"),
        ("4.3 million", "4,180,000"),
        ("450", "445"),
        ("1 million", "1.4 million"),
        ("more than 4.2 million", "4,180,000"),
        ("under 40", "41"),
        ("2020", "2019"),
        ("1.5", "1,500"),
        ("thirty-one", "thirty"),
    ],
)
def test_another_amount_is_missing_even_as_the_first_word(claimed, written):
    claim = f"{claimed.capitalize()} boats were sold."
    read, missing = as_read(claim, f"We sold {written} boats.")
    assert read == claim and len(missing) == 1


def test_a_limit_is_not_rounded():
    claim = "Firms with over 50 staff must register."
    assert as_read(claim, "Firms with over 60 staff must register.")[0] == claim


def test_spelt_numbers_small_counts_times_and_tokenized_text():
    source = "At 15:00 twenty-five boats, a van and a car took 1, 500 people."
    assert as_read("At 3pm 25 boats and 2 vehicles took 1500 people.", source)[1] == []


def test_decades_and_fractions_are_left_to_the_model():
    assert as_read("In the 1960s, 50% sailed.", "In 1962, half of them sailed.")[1] == []
    assert as_read("In 1960, 50% sailed.", "In 1962, some of them sailed.")[1] == ["1960", "50"]


def test_a_table_in_millions():
    source = "Sales (in millions) were as follows.\n\nBoats brought in $211,915 that year."
    assert as_read("Boats earned $211.9 billion.", source) == ("Boats earned $211,915.", [])
    assert as_read("Boats earned $211.9 million.", source)[1] == ["211.9 million"]


def test_german_numbers_and_nouns():
    source = "Die neue Schule der Stadt kostet 12.500.000 Euro."
    read = as_read("Der Neubau kostet 12,5 Mio. Euro.", source, language="de")
    assert "12.500.000" in read[0] and read[1] == []


def test_names():
    source = "In the third quarter ruth okafor paid Alder for the boats."
    assert as_read("In Q3, Ruth Okafor paid for Alder's boats.", source)[1] == []
    assert as_read("The mayor, Ruth Jensen, paid.", source)[1] == ["Ruth Jensen"]


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("2026-09-30.", "en", "September 30, 2026."),
        ("9/30/2026 or 30/9/2026", "en", "September 30, 2026 or September 30, 2026"),
        ("am 03.04.2026", "de", "am 3. April 2026"),
        ("3/4/2026, 2026-13-01, v1.2.2026, a/2026-09-30", "en", None),
        ("2026-09-30", "xx", None),
    ],
)
def test_dates(text, language, expected):
    assert with_dates_in_words(text, language) == (expected or text)


def test_a_date_in_another_form_is_not_missing():
    assert as_read("It ended on 2026-09-30.", "It ended on 30 September 2026.")[1] == []
    assert as_read("It ended on 30 September 2026.", "It ended on 2026-09-30.")[1] == []

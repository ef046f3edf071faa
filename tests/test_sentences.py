"""The splitter, on invented texts. A ``|`` marks each place where a sentence must end."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entailsum.sentences import END, ends_sentence, likely_language, sentence_spans


def split(text, language=None):
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text, language)]


def check(marked, language=None):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert split(marked.replace("|", ""), language) == expected


ENGLISH = {
    "titles": "Sgt. Pell and Lt. Col. Ruiz met Gov. Aho on Mt. Tor.| Rev. Ng and Ms. Li came too.",
    "initials": "J. A. Moss wrote to É. Roux and W.H. Lam.| So did I.| Then came plan B.| It won.",
    "dotted": "The U.S. Navy sailed at 5 p.m. Monday.| It left the U.K.| The Ph.D. class stayed.",
    "companies": "Tarn Inc. Chief Ida Roe quit Holt Ltd. in May.| She joined Ebb Corp.| It grew.",
    "new subject": "We shut at 5 p.m.| Crews who are late wait in the U.K.| Buyers from Rye pay.",
    "latin": "Use a fruit, e.g. Bramley apples, i.e. The Cooker.| Roe et al. (2019) agree.",
    "references": "See Eq. 4, Tab. 2 and Vol. 3, pp. 8-9.| No. 7 and no. 8 cost approx. 5 euros.",
    "unknown abbreviation": "The tank holds 40 gal. of oil and 3 qt. of water.| Fill it.",
    "etc": "We sell figs, dates, etc.| Prices vary.| Nuts, seeds, etc. are next door.",
    "words that look like abbreviations": "It surprised me.| Ana was ill.| Tom said no.| Go.",
    "a month": "The bridge is shut until May.| Drivers should take the ferry.",
    "a docket": "Find Docket No. FAA–2020–0686 online.| No.| The other one.",
    "units": "Gusts hit 70 mph.| Snow lay at 4 cm.| Roads closed in 2019.| 20 stayed shut.",
    "numbers": "Version 2.10.4 costs $1,299.99, up .5 percent.| It runs on ASP.NET and Node.js.",
    "addresses": "Try https://example.org/a.B?c=d!e now.| Mail A.Roe@example.org.| Open a.tar.gz.",
    "unmatched quote": 'He said "it will rain.| The sky cleared.| We left.| She said "good" twice.',
    "unmatched bracket": "The fee (about ten pounds is due.| Pay soon.| Late fees apply.",
    "apostrophes": "The '90s ended.| Jones' farm closed.| 'It was time,' he said.| 'I left.'| No.",
    "long quotation": "She said, “We waited.| Nobody came.| We went home.”| The hall was locked.",
    "speech tags": '"Who is it?" she asked.| "Run!" Old Tom shouted.| "Why?"| Nobody knew.',
    "asides": "The yield (low, no? Yes) fell.| (It rose later.)| Prices held (see p. 4. and on).",
    "ellipses": "Well... maybe not...| Then again . . . who knows?!| But... I do.",
    "names with marks": "She left Yahoo! in June.| Nobody minded.",
    "citation marks": "The mill closed.[3][4]| It reopened.[5–7, 9]| Trade grew.",
    "dropped space": "The valve leaked.|The crew shut it.",
    "spaces round marks": "The dam held .| `` Is it safe ? ''| Yes , it is ( for now ) .",
    "stray stop": "The rule makes it . easier to vote .| Turnout rose .",
    "lower case": "we met dr. roe at 5 p.m. today.| it rained!| did it stop?| no.| we left.",
    "careless case": "I liked the soup.| it was hot.| Service was friendly.| prices were low.",
    "capitals": "DR. ROE LEFT AT NOON.| MR. J. LI STAYED.| THE GATE IS SHUT.",
}
OTHERS = [
    ("de", "Im 19. Jahrhundert kam die 2. Auflage.| Sie kostete ca. 3 Mio. Mark bzw. Taler."),
    ("de", "Er wurde 80.| Danach schrieb er u. a. Briefe usw.| Das freut mich.| Anna las sie."),
    ("de", "Das war 1990.| Bauern sagten: „Es regnet.“| »Wirklich?«, fragte der Gast."),
    ("es", "El Sr. Paz y la Dra. Gil viven en EE. UU. desde mayo.| ¿Vuelven?| Dicen que no.| Ya."),
    ("es", "El puerto abrió .| “ Es un gran día ” , dijo el alcalde .| ¿ Y ahora ?"),
    ("fr", "M. Roy et Mme. Blin ont vu le port.| « Il est beau. »| Vraiment ?| Oui !"),
    ("it", "Il dott. Neri è qui con me.| Anna dice che il sig. Bo parte."),
    ("nl", "Het is een boek van dhr. Smit.| Hij weet dat.| Anna ook."),
    ("pt", "O Sr. Lima não mora em Faro.| A Dra. Reis tem uma casa."),
    ("ru", "Мы были в г. Туле у В. И. Орлова.| Там есть чай, мёд и т. д.| Потом мы уехали."),
    ("el", "Πού είναι το λιμάνι;| Ο κ. Νίκου ξέρει καλά."),
    ("pl", "Mieszka w 3. bloku od maja.| Lubi to."),
    ("hi", "डॉ. मीना कल आईं।| क्या वे रुकेंगी?| हाँ॥"),
    ("bn", "নদীতে জল বেড়েছে।| নৌকা বন্ধ।"),
    ("ar", "وصل د. سامي أمس، ثم غادر.| هل عاد؟| نعم."),
    ("ur", "بارش ہوئی۔| سڑک بند ہے۔"),
    ("hy", "Անձրև է գալիս։| Մենք տանն ենք։"),
    ("am", "ዝናብ ዘነበ።| መንገዱ ተዘጋ።"),
    ("zh", "他说：“桥修好了。”|票价是3.5元！|真的吗？|“是的。”"),
    ("zh", "看，桥修好了!|你去吗?|我去."),
    ("ja", "誤差は３．５だった．|次に進む．"),
    ("ja", "「橋が直った。」と彼は言った。|本当？！|はい。"),
    ("ko", "다리가 열렸다.| 정말인가요?| 그렇습니다."),
]


@pytest.mark.parametrize("language", [None, "en"])
@pytest.mark.parametrize("kind", ENGLISH)
def test_english(kind, language):
    check(ENGLISH[kind], language)


@pytest.mark.parametrize(("language", "marked"), OTHERS)
def test_other_languages_named_or_not(language, marked):
    check(marked, language)
    check(marked)


def test_an_english_number_is_no_ordinal():
    check("She finished the race in 13.| Judges were pleased.")


@pytest.mark.parametrize(
    "text", ["Use α; then go.", "Set α = 1, β = 2; y = x.", "Fans of Die Hard say that it is fun."]
)
def test_a_foreign_letter_or_word_does_not_change_the_language(text):
    assert likely_language(text) == "en" and split(text) == [text]


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "nl", "pt", "ru", "el"])
def test_the_language_is_guessed_from_a_few_sentences(language):
    assert likely_language(" ".join(text for code, text in OTHERS if code == language)) == language


def test_language_falls_back_on_english():
    assert likely_language("") == "en"
    check("Dr. Roe left.| Ana stayed.", "xx")


def test_speech_without_punctuation_comes_in_pieces_that_lose_nothing():
    speech = "so we take the dough out of the bowl and we fold it over twice then it rests " * 200
    pieces = split(speech)
    assert " ".join(pieces) == speech.strip()
    assert all(8 <= len(piece.split()) <= 40 for piece in pieces[:-1])
    assert {piece.split()[0] for piece in pieces} <= {"so", "and", "then"}


@pytest.mark.parametrize("run", ["วันนี้ฝนตกหนักมากที่ตลาดริมน้ำ ", "今天河边的市场下了很大的雨", "word "])
def test_any_endless_run_comes_in_pieces(run):
    pieces = split(run * 200)
    assert "".join("".join(pieces).split()) == run.strip() * 200
    assert max(map(len, pieces)) <= 162


@pytest.mark.parametrize("joint", [", and ", " and "])
def test_a_real_sentence_of_100_words_stays_whole(joint):
    sentence = "Then " + joint.join(["the crew hauled another wet net aboard the boat"] * 10) + "."
    assert len(sentence.split()) == 100
    assert split(f"It rained. {sentence} We left.") == ["It rained.", sentence, "We left."]


@pytest.mark.parametrize("text", ["", " \n\t", "...", "* * *\n\n?!", "___", "\ufeff"])
def test_no_letters_no_sentence(text):
    assert sentence_spans(text) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "unit", ['"', ".", ". ", "(a. ", "A. ", "- ", " ", "\n", "a\n", "1.", "?”"]
)
def test_long_repeats_do_not_stall(unit):
    assert split("Go " + unit * 100_000 + " End")[-1].endswith("End")


PARTS = [*".!?。…\"'“”()[]-•*:, \n\n\r\f\t\xa0\x1c\ufeff", "Dr", "the", "The", "A", "7", "字", "é"]


@pytest.mark.slow
@settings(max_examples=500)
@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join), st.integers(1, 30))
def test_spans_are_trimmed_ordered_and_keep_every_word(text, repeats):
    text *= repeats
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[a:b] == text[a:b].strip() != "" for a, b in spans)
    kept = "".join(text[a:b] for a, b in spans)
    assert all(kept.count(word) == text.count(word) for word in ("Dr", "he", "字", "é"))


def test_a_spaced_full_stop_ends_speech_that_has_few_capitals():
    text = "Ames et al . saw the meeting . we follow them ."
    assert [text[a:b] for a, b in sentence_spans(text)] == [text[:30], text[31:]]


ENDINGS = st.tuples(
    st.sampled_from(["It rained", "See (the notes", "Messrs", "approx", "U.S", "Calif", "in 2019"]),
    st.sampled_from([".", "!", "?", '."', ".’", '?"', ".)"]),
    st.sampled_from([" ", "\n", ' "', " '"]),
    st.sampled_from(["The end", "Roe said", "I do) too", "Then (a) b"]),
)


@settings(max_examples=300)
@given(ENDINGS.map("".join))
def test_the_quick_test_for_a_plain_end_changes_no_result(text):
    plain = [mark for mark in END.finditer(text) if mark["plain"] is not None]
    assert all(ends_sentence(text, 0, mark, "en") for mark in plain)

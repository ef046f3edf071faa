import pickle
from math import isnan

import pytest

from entailsum.beyond.networks import LARGE_CHECKER, MULTILINGUAL_CHECKER, REVISIONS, installed
from entailsum.evaluation.faithfulness import COLUMNS, Faithfulness

SOURCE = ["The ferry sails daily. Rain fell."]


def test_the_share_and_the_verdicts():
    checker = pickle.loads(pickle.dumps(Faithfulness("lexical")))
    cells = checker.cells("Rain fell. The ferry sank. Zebras ran. The ferry sails daily.", SOURCE)
    assert list(cells) == COLUMNS
    assert (cells["faithfulness"], cells["supported_share"], cells["claims"]) == (0, 0.5, 4)
    expected = {
        "claim": "Rain fell.",
        "verdict": "supported",
        "score": 1,
        "evidence": ["Rain fell."],
    }
    assert cells["verdicts"][0] == expected
    assert checker.record()["model"] == "lexical"


def test_a_summary_without_claims_has_no_share():
    cells = Faithfulness("lexical").cells("", SOURCE)
    assert isnan(cells["supported_share"]) and cells["claims"] == 0


@pytest.mark.slow
@pytest.mark.skipif(not installed(), reason='needs pip install ".[models]"')
def test_the_record_names_both_default_models():
    record = Faithfulness(True).record()
    assert (record["model"], record["revision"]) == (LARGE_CHECKER, REVISIONS[LARGE_CHECKER])
    assert record["other_languages"]["revision"] == REVISIONS[MULTILINGUAL_CHECKER]

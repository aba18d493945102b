import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.evals.triggers.scoring import Scorer

SCORER = Scorer(
    {
        "WeatherMap": "Forecasts of rain. Use when asked what the sky will do.",
        "repos": "Manage GitHub issues and APIs. Do not use for billing questions. Close tickets.",
        "images": "Edit a photograph.",
        "essays": "Edit an essay.",
        "合同": "审查合同条款，告诉用户如何修改。不适用于翻译。",
    }
)


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("forecasting", "WeatherMap"),
        ("the weather today", "WeatherMap"),
        ("ＧＩＴＨＵＢ", "repos"),
        ("这个API怎么样", "repos"),
        ("a ticket", "repos"),
        ("edit my photos", "images"),
        ("看看这份合同的条款", "合同"),
    ],
)
def test_a_query_finds_its_skill_however_the_words_are_formed(text, best):
    assert next(iter(SCORER.scores(text))) == best


@pytest.mark.parametrize(
    "text", ["", "What will you do when asked?", "如何？为什么？", "billing", "翻译", "forehead"]
)
def test_question_words_exclusions_and_mere_fragments_match_nothing(text):
    assert SCORER.scores(text) == {}


@given(st.lists(st.text(), min_size=1, max_size=4), st.text())
def test_scores_lie_above_zero_and_up_to_one_in_falling_order(descriptions, text):
    scorer = Scorer({f"s{n}": about for n, about in enumerate(descriptions)})
    scores = list(scorer.scores(text + descriptions[0]).values())
    assert scores == sorted(scores, reverse=True)
    assert all(0 < score <= 1 for score in scores)

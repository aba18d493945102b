from tests.engine.ruling import marked


def test_a_word_that_stands_twice_is_found_over_a_line_wrap_and_in_any_case():
    assert marked("The the soup of\nof the day.", "repetition") == ["The the", "of\nof"]


def test_punctuation_code_numbers_and_chinese_make_no_repeat():
    assert marked("Very, very. Very `a` very `b` `c` 1 1 谢谢 好 好", "repetition") == []


def test_a_repeat_can_be_allowed_by_count_or_by_exception():
    assert marked("go go, no no no", "repetition", max=1) == ["no no no"]
    assert marked("had had it it", "repetition", except_=["had had"]) == ["it it"]


def test_the_authors_own_tokens_may_stand_apart_but_not_in_two_sentences():
    assert marked("so, so far. Far off", "repetition", patterns=[r"\w+"]) == ["so, so"]

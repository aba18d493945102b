from tests.engine.ruling import findings

EITHER = {"grey": "gray", "disc": "disk"}


def test_one_spelling_of_each_pair_is_fine():
    assert not findings("A grey disk. Grey disk.", "consistency", either=EITHER)


def test_the_second_spelling_is_a_finding_that_points_to_the_first():
    [finding] = findings("Grey sky.\n\nA gray sea.", "consistency", either=EITHER)
    assert (finding.span.text, finding.related[0].span.text) == ("gray", "Grey")

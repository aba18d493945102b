import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.false_verdicts import share_called
from ledger.evals.stats import critical_t, estimate

DIFFERENCES = st.lists(
    st.lists(st.integers(-4, 4).map(lambda n: n / 4), min_size=1, max_size=5),
    min_size=1,
    max_size=5,
)


@pytest.mark.parametrize(("freedom", "value"), [(1, 12.706), (2, 4.303), (5, 2.571), (15, 2.131)])
def test_critical_values_are_those_of_the_tables(freedom, value):
    assert critical_t(freedom) == pytest.approx(value, abs=0.001)


@pytest.mark.parametrize(("cases", "repeats", "expectations"), [(1, 3, 1), (1, 10, 1), (4, 2, 3)])
def test_identical_noisy_arms_are_seldom_called_apart(cases, repeats, expectations):
    assert share_called([0.5] * cases, [0.5] * cases, repeats, expectations, 2000) <= 0.05


def test_a_real_gain_is_found():
    assert share_called([0.5] * 10, [0.9] * 10, 3, 2, 100) > 0.9


def test_three_runs_that_agree_still_leave_a_wide_interval():
    assert estimate([[1, 1, 1]]).low == pytest.approx(0.025 ** (1 / 3))


@pytest.mark.parametrize("wins", [[0.2, 0.2, 0.2], [1, 1, 0.5]])
def test_three_like_wins_count_whatever_their_size(wins):
    assert estimate([wins]).sign == 1


@given(DIFFERENCES)
def test_swapping_the_arms_mirrors_the_interval(cases):
    found, swapped = estimate(cases), estimate([[-d for d in case] for case in cases])
    assert -1 <= found.low <= found.delta <= found.high <= 1
    assert (swapped.low, swapped.high) == pytest.approx((-found.high, -found.low))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.evals.stats import wilson


@pytest.mark.parametrize(
    ("hits", "total", "interval"),
    [(5, 10, (0.2366, 0.7634)), (0, 20, (0, 0.1611)), (0, 0, (0, 1))],
)
def test_the_interval_has_its_known_values(hits, total, interval):
    assert wilson(hits, total) == pytest.approx(interval, abs=1e-4)


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_interval_holds_the_share(hits, more):
    low, high = wilson(hits, hits + more)
    assert 0 <= low <= hits / (hits + more) <= high <= 1

"""Shares, and how far a sample lets us trust them."""

from math import sqrt
from statistics import NormalDist


def wilson(hits: float, total: int, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson score interval of a share. With no trials it could be anything."""
    if not total:
        return 0.0, 1.0
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    centre = (hits + z**2 / 2) / (total + z**2)
    reach = z * sqrt(hits * (total - hits) / total + z**2 / 4) / (total + z**2)
    return 0.0 if hits == 0 else centre - reach, 1.0 if hits == total else centre + reach

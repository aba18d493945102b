"""What can be known of the exit statuses in a shell line."""

from __future__ import annotations


class Known:
    """Which commands must have passed, and which failed, for a point of a line to be reached.

    Each is a set of bits, one for each command. -1 has every bit: nothing reaches that point.
    """

    __slots__ = ("failed", "passed")

    def __init__(self, passed: int = 0, failed: int = 0) -> None:
        self.passed = passed
        self.failed = failed

    def __or__(self, other: Known) -> Known:
        """What is known when either way may have been taken."""
        return Known(self.passed & other.passed, self.failed & other.failed)

    def has_passed(self, bits: int) -> bool:
        return self.passed > 0 and bool(self.passed & bits)

    def has_failed(self, bits: int) -> bool:
        return self.failed > 0 and bool(self.failed & bits)


NEVER = Known(-1, -1)
#: What is known after a piece of a line if it passes, and if it fails.
Ways = tuple[Known, Known]

"""Rules on the page that is being typed, in a worker process that stays."""

from collections.abc import Iterable
from functools import partial
from multiprocessing import TimeoutError, get_context
from multiprocessing.pool import Pool

from ledger.engine.base.contract import Rule
from ledger.engine.base.findings import Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.checker import Checker
from ledger.engine.rules.kinds import kind_of
from ledger.engine.run.batch import DEADLINE
from ledger.workspace.documents import Screen
from ledger.workspace.policy import Policy

#: In the worker: the function that checks a page.
_check: partial[Verdict]


class PageChecker:
    """The rules in a process that stays: patterns compile once, and a runaway ends with it."""

    def __init__(self, rules: Iterable[Rule], policy: Policy) -> None:
        self._arguments = tuple(rules), policy
        self._pool: Pool | None = None

    def check(self, page: SourceText, deadline: float = DEADLINE) -> Verdict:
        self._pool = self._pool or get_context("spawn").Pool(1, _prepare, self._arguments)
        try:
            return self._pool.apply_async(_run, [page]).get(deadline)
        except TimeoutError:
            self.close()
            cause = f"the rules ran past the deadline of {deadline:g} s on {page.path}"
            return Verdict.of(refusals=[f"{cause}; `ledger check` names the slow one"])

    def close(self) -> None:
        if self._pool:
            self._pool.terminate()
        self._pool = None


def _prepare(rules: tuple[Rule, ...], policy: Policy) -> None:
    global _check  # noqa: PLW0603
    # Opening a file must not start a program that came with it.
    checker = Checker((rule for rule in rules if not kind_of(rule).runs_program), anchors=None)
    screen = Screen(policy, frozenset(rule.id for rule in rules))
    _check = partial(screen, check=lambda text, off: checker.check(text, off=off))


def _run(page: SourceText) -> Verdict:
    return _check(page)

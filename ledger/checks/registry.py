"""What a check is: a generator of findings whose docstring is its documentation."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from ledger.engine.base.findings import Finding

Setting = Literal["error", "warning", "off"]
Function = Callable[..., Iterable[Finding]]


@dataclass(frozen=True)
class Check:
    id: str
    #: Its level, unless `lint:` in `family.yaml` says otherwise.
    level: Setting
    #: The first paragraph of the docstring, and the rest of it.
    summary: str
    explanation: str
    #: What it reads: any of `family`, `packages` and `skills`.
    inputs: tuple[str, ...]
    #: The inputs that have no default. Without one of them, it is skipped.
    needs: frozenset[str]
    run: Function


def check(level: Setting) -> Callable[[Function], Check]:
    """Make a check of a function, whose name gives the id and whose parameters pick the inputs."""

    def declare(function: Function) -> Check:
        summary, _, explanation = inspect.cleandoc(function.__doc__ or "").partition("\n\n")
        parameters = inspect.signature(function).parameters
        return Check(
            function.__name__.replace("_", "-"),
            level,
            " ".join(summary.split()),
            explanation,
            tuple(parameters),
            frozenset(name for name, p in parameters.items() if p.default is p.empty),
            function,
        )

    return declare

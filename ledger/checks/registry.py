"""What a check is: a generator of findings whose docstring is its documentation."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Literal

from ledger.checks.files import AgentFile, FileType
from ledger.engine.base.findings import Finding

Setting = Literal["error", "warning", "off"]
Function = Callable[..., Iterable[Finding]]


@dataclass(frozen=True)
class Check:
    """A check as the registry holds it. `@check` makes one of a function."""

    id: str
    #: Its level, unless `lint:` in `family.yaml` says otherwise.
    level: Setting
    #: The first paragraph of the docstring, and the rest of it.
    summary: str
    explanation: str
    #: What it reads: any of `family`, `packages`, `plugin`, `index` and `file`.
    inputs: tuple[str, ...]
    #: The inputs that have no default. Without one of them, it is skipped.
    needs: frozenset[str]
    run: Function
    #: The types of `file` that it is for.
    types: tuple[FileType, ...]
    #: Whether it reads only what an author wrote, and no text that a template made of that.
    as_written: bool
    #: Whether a finding may be an error although the check's level is "warning".
    graded: bool = False

    def is_for(self, file: AgentFile) -> bool:
        return file.type in self.types and not (self.as_written and file.source_map)


def check(
    level: Setting, *types: FileType, as_written: bool = False, graded: bool = False
) -> Callable[[Function], Check]:
    """Make a check of a function, whose name gives the id and whose parameters pick the inputs."""

    def declare(function: Function) -> Check:
        summary, _, explanation = inspect.cleandoc(function.__doc__ or "").partition("\n\n")
        parameters = inspect.signature(function).parameters
        if bool(types) != ("file" in parameters):
            raise TypeError("a check takes a `file` if, and only if, it names file types")
        return Check(
            function.__name__.replace("_", "-"),
            level,
            " ".join(summary.split()),
            explanation,
            tuple(parameters),
            frozenset(name for name, p in parameters.items() if p.default is p.empty),
            function,
            types,
            as_written,
            graded,
        )

    return declare


def checks_in(package: str, *modules: str) -> list[Check]:
    """The checks that these modules of a package hold, in order."""
    members = (m for name in modules for m in vars(import_module(f"{package}.{name}")).values())
    return [member for member in members if isinstance(member, Check)]

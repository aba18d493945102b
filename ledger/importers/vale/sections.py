"""Which rules Vale runs on which files, as a project file's `exclude`, `levels` and `overrides`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import islice, product

from ledger.engine.base.errors import UsageError
from ledger.engine.base.globs import expanded
from ledger.engine.run.walking import PAGE_SUFFIXES
from ledger.importers.vale.ini import Section

LEVELS = ("suggestion", "warning", "error")
_NOT_GLOBS = ("", "formats", "asciidoctor")
_MOST_GLOBS = 1000


@dataclass(frozen=True)
class Switch:
    """Rules that are turned on or off for some files. A later switch wins."""

    #: As in `.gitignore`.
    globs: Sequence[str]
    is_on: Mapping[str, bool]


@dataclass
class Coverage:
    """Which rules run on which files, in the terms of a project file."""

    exclude: list[str]
    #: Whether each rule runs where no override says otherwise.
    is_on: dict[str, bool]
    overrides: list[Switch] = field(default_factory=list)


def glob_labels(sections: Mapping[str, Section]) -> list[str]:
    """The names of the sections that are for files. `[*]` comes first wherever it stands."""
    return sorted(
        (label for label in sections if label not in _NOT_GLOBS), key=lambda label: label != "*"
    )


def switches(sections: Mapping[str, Section], names: Sequence[str]) -> list[Switch]:
    """Vale's choice among the named rules: a section's styles, and over them any single rule."""
    by_style, by_rule = [], []
    for label in glob_labels(sections):
        section, globs = sections[label], gitignore_globs(label)
        if "BasedOnStyles" in section.values:
            styles = section.items("BasedOnStyles")
            by_style.append(Switch(globs, {n: n.partition(".")[0] in styles for n in names}))
        said = {name: section.values[name][0] for name in names if name in section.values}
        by_rule.append(Switch(globs, {n: value in ("YES", *LEVELS) for n, value in said.items()}))
    return by_style + by_rule


def coverage_of(switches: Iterable[Switch], names: Sequence[str]) -> Coverage:
    """The switches for the named rules, less all that changes nothing."""
    kept = [Switch(s.globs, {n: s.is_on[n] for n in names if n in s.is_on}) for s in switches]
    enabling = [glob for s in kept if any(s.is_on.values()) for glob in s.globs]
    # `exclude` holds for `lint` too, which must not lose sight of a `SKILL.md`.
    read = [s for s in PAGE_SUFFIXES if s == ".md" or any(_may_end_in(g, s) for g in enabling)]
    coverage = Coverage(
        [f"*{s}" for s in PAGE_SUFFIXES if s not in read], dict.fromkeys(names, False)
    )
    for switch in kept:
        if switch.globs == ["*"] or all(f"*{suffix}" in switch.globs for suffix in read):
            coverage.is_on.update(switch.is_on)
            coverage.overrides = [_without(each, switch.is_on) for each in coverage.overrides]
        elif any(_may_end_in(glob, suffix) for glob in switch.globs for suffix in read):
            coverage.overrides.append(switch)
    coverage.overrides = list(_changes(coverage.overrides, coverage.is_on))
    return coverage


def _changes(overrides: Iterable[Switch], is_on: Mapping[str, bool]) -> Iterator[Switch]:
    """The overrides, less what they say of a rule that is already so in every file."""
    uniform = dict(is_on)
    for override in overrides:
        changed = {name: on for name, on in override.is_on.items() if uniform.get(name) != on}
        uniform = {name: on for name, on in uniform.items() if name not in changed}
        if changed:
            yield Switch(override.globs, changed)


def _without(switch: Switch, names: Mapping[str, bool]) -> Switch:
    return Switch(switch.globs, {n: on for n, on in switch.is_on.items() if n not in names})


def _may_end_in(glob: str, suffix: str) -> bool:
    """Whether a glob can match a file with this suffix."""
    _, dot, ending = glob.rpartition("/")[2].rpartition(".")
    return fnmatchcase(suffix, dot + ending) if dot else ending.endswith("*")


def gitignore_globs(label: str) -> list[str]:
    """A section's glob as lines of a `.gitignore`."""
    choices = list(islice(expanded(label.lstrip("!")), _MOST_GLOBS + 1))
    if len(choices) > _MOST_GLOBS or any(glob.count("*") > 9 for glob in choices):
        raise UsageError(f"the glob [{label}] has too many choices", "split it into sections")
    forms = (
        [f"/{glob}"] if "**" in label else _across_folders(glob)
        for glob in (choice.removeprefix("./") for choice in choices)
    )
    globs = [re.sub(r"^/\*\*/(?=[^/]+$)", "", glob) for each in forms for glob in each]
    globs = list(dict.fromkeys(globs))
    return ["*", *(f"!{glob}" for glob in globs)] if label.startswith("!") else globs


def _across_folders(glob: str) -> list[str]:
    """In a glob with no `**`, Vale lets each `*` match `/` too."""
    first, *rest = f"/{glob}".split("*")
    stars = (
        ["**/*"] if before.endswith("/") else ["*", "*/**/*"] for before in [first, *rest][:-1]
    )
    return [first + "".join(map(str.__add__, each, rest)) for each in product(*stars)]

"""Assertions that compare a role's tiers: their verdicts are the same, and their sizes in order."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ...base.contract import IDENTITY, Installation
from ...base.files import SKILL_FILE, read_text
from .harness import Assertion, Skipped, expect, run_gate

_MOST_EXAMPLES = 100


def verdicts(installation: Installation) -> Iterator[Assertion]:
    own = cache(partial(_verdict, installation, installation.package))
    yield Assertion(
        "Started from another folder, on a Python with no libraries, `check` gives a verdict.",
        lambda: expect("findings" in json.loads(own()), "it printed no findings"),
    )
    for name in installation.identity["tiers"]:
        if name != installation.identity["name"]:
            proves = f"On a page of bad examples, its verdict is that of {name}, byte for byte."
            yield Assertion(proves, partial(_agrees, installation, name, own))


def _agrees(installation: Installation, name: str, own: Callable[[], str]) -> None:
    other = _verdict(installation, _sibling(installation, name))
    expect(other == own(), "the two verdicts differ")


def _verdict(installation: Installation, package: Path) -> str:
    examples = [rule.bad[0] for rule in installation.contract.rules if rule.bad][:_MOST_EXAMPLES]
    pages = {
        "draft.md": [example.text for example in examples],
        "original.md": [example.original or example.text for example in examples],
    }
    with TemporaryDirectory() as folder:
        for name, paragraphs in pages.items():
            Path(folder, name).write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
        arguments = ("check", "draft.md", "--original", "original.md", "--format", "json")
        done = run_gate(package, *arguments, cwd=Path(folder))
    expect(done.returncode in (0, 1), f"{package.name} gave no verdict: {done.stderr.strip()}")
    return done.stdout


def sizes(installation: Installation) -> Iterator[Assertion]:
    identity = installation.identity
    if cheaper := identity["cheaper"]:
        proves = f"Its SKILL.md is no shorter than that of the cheaper {cheaper}."
        yield Assertion(proves, partial(_costs_no_less, installation, cheaper))
    if budget := identity["skill_characters"]:
        proves = f"Its SKILL.md is within the budget of {budget:,} characters."
        yield Assertion(proves, partial(_is_within, installation, budget))


def _costs_no_less(installation: Installation, name: str) -> None:
    own, other = _characters(installation.package), _characters(_sibling(installation, name))
    expect(own >= other, f"it has {own:,} characters, and {name} has {other:,}")


def _is_within(installation: Installation, budget: int) -> None:
    own = _characters(installation.package)
    expect(own <= budget, f"it has {own:,} characters")


def _characters(package: Path) -> int:
    return len(read_text(package / SKILL_FILE).text)


def _sibling(installation: Installation, name: str) -> Path:
    """The package of that name from the same build. Without one, the assertion is skipped."""
    package, own = installation.package, installation.identity
    for folder in (package.parent, package.resolve().parent, installation.home.parent):
        if (folder / name / IDENTITY).is_file():
            other = json.loads((folder / name / IDENTITY).read_bytes())
            if (other["family"], other["version"]) != (own["family"], own["version"]):
                raise Skipped(f"{name} is installed from {other['family']} {other['version']}")
            return folder / name
    raise Skipped(f"{name} is not installed")

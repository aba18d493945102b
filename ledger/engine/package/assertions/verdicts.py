"""A tier doses Plane L and nothing else: Plane D gives a role the same bytes at every tier."""

import json
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ...base.installation import Installation
from .assertion import Assertion, expect
from .processes import run_gate
from .siblings import sibling

_MOST_EXAMPLES = 100


def assertions(installation: Installation) -> Iterator[Assertion]:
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
    other = _verdict(installation, sibling(installation, name))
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

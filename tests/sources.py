"""The test family with a few edits, loaded and linted in memory."""

from ledger.checks import run_checks
from ledger.compiler import compile_family
from ledger.loader.family import load_family
from ledger.model.files import Source
from ledger.workspace.project import examine
from tests.support import FAMILY

FILES = {
    **{name: f"{name}.yaml" for name in ("family", "tiers", "rules", "ledger")},
    "voice": "voice.md",
    "block": "blocks/facts.md",
    "guide": "references/courses.md",
    "writer": "roles/writer/SKILL.md.j2",
}


def files(more=(), **edits):
    """An edit is a text to append, an `(old, new)` pair, a list of those, or None to delete."""
    texts = {**FAMILY, **dict(more)}
    for key, changes in edits.items():
        name = FILES[key]
        for change in changes if isinstance(changes, list) else [changes]:
            if isinstance(change, tuple):
                assert change[0] in texts[name]
                texts[name] = texts[name].replace(*change, 1)
            else:
                texts[name] = change and texts[name] + change
    kept = {name: text for name, text in texts.items() if text is not None}
    return {name: text.encode() if isinstance(text, str) else text for name, text in kept.items()}


def source(more=(), **edits):
    return Source.of(files(more, **edits), root=".")


def load(more=(), **edits):
    family, faults = load_family(source(more, **edits))
    assert shown(faults) == ""
    return family


def lint(check, more=(), **edits):
    """What one check reports."""
    family = load(more, **edits)
    packages = compile_family(family, with_engine=False)[0] if "packages" in check.inputs else None
    return shown(run_checks(family=family, packages=packages, only=[check]))


def findings(more=(), **edits):
    """What `ledger lint` reports."""
    return examine(source(more, **edits)).verdict.findings


def brief(found):
    return [(finding.id, finding.span.text, finding.replacement) for finding in found]


def shown(found):
    return "".join(
        f"{f.span} {f.id}: {f.message}\n" + (f"  help: {f.help}\n" if f.help else "")
        for f in sorted(found, key=lambda finding: finding.span)
    )

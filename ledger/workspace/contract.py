"""A source taken only as far as its rules and cards. Its ledger is not checked.

`ledger check` starts here, and start-up is much of its time: import no check and no template.
"""

import atexit
import shutil
import tempfile
from functools import lru_cache
from pathlib import Path

from ledger.diagnostics import listed
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Rejection, UsageError
from ledger.engine.base.files import read_text, write_atomic
from ledger.engine.base.findings import Verdict
from ledger.engine.base.spans import SourceText
from ledger.loader.patterns import invalid_patterns
from ledger.loader.rules import load_lone_rules, unknown_counted_rules
from ledger.model.decisions import LOG_NAME
from ledger.model.family import Family
from ledger.model.files import File
from ledger.workspace.source import find_source, read_source


def open_family(source: Path) -> Family:
    """The family of a source. Raises `Rejection` unless it loads."""
    family, verdict = _load(source)
    if family is None:
        first = verdict.errors[0]
        raise Rejection(f"{first.span}: {first.message}", "run `ledger lint` to see every error")
    return family


def load_rules(text: SourceText) -> tuple[tuple[Rule, ...], Verdict]:
    """A `rules.yaml` alone. If it has a fault, there are no rules."""
    rules, faults = load_lone_rules(text)
    verdict = Verdict.of([*faults, *invalid_patterns(rules)])
    return (tuple(rule.spec for rule in rules) if verdict.ok else ()), verdict


def rules_to_run(
    source: Path | None, rules_file: Path | None, role: str | None
) -> tuple[tuple[Rule, ...], Path, Verdict]:
    """The rules of a source or of a lone file, what `{scripts}` stands for, and their faults."""
    if source and rules_file:
        raise UsageError("give --source or --rules, not both")
    if rules_file:
        rules, verdict = load_rules(read_text(rules_file))
        return rules, (rules_file.parent / "scripts").absolute(), verdict
    folder = find_source(source or Path("source"))
    family, verdict = _load(folder)
    if family is None:
        return (), folder, verdict
    roles = [known.id for known in family.roles]
    if role is not None and role not in roles:
        raise UsageError(f"{folder.as_posix()} has no role `{role}`", f"use {listed(roles, 'or')}")
    return tuple(rule.spec for rule in family.rules), _scripts(family, folder), verdict


def _scripts(family: Family, folder: Path) -> Path:
    """A folder with every script that a build would ship, those of included folders too."""
    scripts = {name: file for name, file in family.files.items() if name.startswith("scripts/")}
    homes = {Path(file.path.removesuffix(name)) for name, file in scripts.items()} or {folder}
    home = homes.pop() if len(homes) == 1 else _gathered(tuple(scripts.items()))
    return (home / "scripts").absolute()


@lru_cache(maxsize=16)
def _gathered(files: tuple[tuple[str, File], ...]) -> Path:
    """Copies in one folder, which lasts as long as this process."""
    folder = Path(tempfile.mkdtemp(prefix="ledger-scripts-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, file in files:
        write_atomic(folder / name, file.data)
        (folder / name).chmod(0o700 if file.executable else 0o600)
    return folder


def _load(path: Path) -> tuple[Family | None, Verdict]:
    """The family, and the faults that would stop its rules from running."""
    # Imported here, since a lone rules file needs none of it.
    from ledger.loader.family import load_family

    source = read_source(find_source(path))
    family, faults = load_family(source)
    faults = [fault for fault in faults if fault.span.path != source.path_of(LOG_NAME)]
    if family:
        faults += [*invalid_patterns(family.rules), *unknown_counted_rules(family.rules)]
    verdict = Verdict.of(faults)
    return (family if verdict.ok else None), verdict

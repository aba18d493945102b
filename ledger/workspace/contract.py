"""The rules and cards of a source, and the rules of lone files. No ledger is checked.

`ledger check` starts here, and start-up is much of its time: import no check and no template.
"""

import atexit
import os
import shutil
import tempfile
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ledger import resources
from ledger.diagnostics import listed
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import Refusal, Rejection, UsageError
from ledger.engine.base.files import read_text, write_atomic
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.rules.kinds import kind_of
from ledger.loader.patterns import invalid_patterns
from ledger.loader.rules import load_lone_rules, unknown_counted_rules
from ledger.model.decisions import LOG_NAME
from ledger.model.family import Family
from ledger.model.files import File
from ledger.workspace.config import Config
from ledger.workspace.source import find_source, read_source


class RuleSet(NamedTuple):
    """Rules that are ready to run."""

    rules: tuple[Rule, ...]
    #: What `{scripts}` stands for.
    scripts: Path
    #: If it has an error, the rules must not run.
    faults: Verdict
    #: The source and the files that they come from.
    origins: tuple[Path, ...] = ()


def open_family(source: Path) -> Family:
    """The family of a source. Raises `Rejection` unless it loads."""
    family, verdict = _load(source)
    if family is None:
        raise broken_source(verdict.errors[0])
    return family


def broken_source(fault: Finding) -> Rejection:
    """The error for a command that cannot go on, since its source has this fault."""
    return Rejection(f"{fault.span}: {fault.message}", "run `ledger lint` to see every error")


def load_rules(text: SourceText) -> tuple[tuple[Rule, ...], Verdict]:
    """A `rules.yaml` alone. If it has a fault, there are no rules."""
    rules, faults = load_lone_rules(text)
    verdict = Verdict.of([*faults, *invalid_patterns(rules)])
    return (tuple(rule.spec for rule in rules) if verdict.ok else ()), verdict


def file_rules(file: Path) -> RuleSet:
    """The rules of a lone `rules.yaml`."""
    rules, faults = load_rules(read_text(file))
    return RuleSet(rules, (file.parent / "scripts").absolute(), faults)


def source_rules(source: Path, role: str | None = None) -> RuleSet:
    """All the rules of a source. Raises `UsageError` if it has no such role."""
    folder = find_source(source)
    family, faults = _load(folder)
    if family is None:
        return RuleSet((), folder, faults)
    roles = [known.id for known in family.roles]
    if role is not None and role not in roles:
        raise UsageError(f"{folder.as_posix()} has no role `{role}`", f"use {listed(roles, 'or')}")
    return RuleSet(tuple(rule.spec for rule in family.rules), _scripts(family, folder), faults)


def rules_at(path: Path) -> RuleSet:
    """The rules of a source or of a lone file, whichever the path names."""
    is_source = path.is_dir() or path.name == "family.yaml"
    return source_rules(path) if is_source else file_rules(path)


def project_rules(
    config: Config, source: Path | None = None, files: Sequence[Path] = (), role: str | None = None
) -> RuleSet:
    """The rules of a source and of rules files. Each argument overrides the project file's key."""
    source, files = config.rule_origins(source, files)
    usual = config.folder / "source"
    if source is None and not files:
        source = usual
    if source == usual and not os.path.lexists(usual):
        bundled = listed((f"--source {name}" for name in sorted(resources.families())), "or")
        raise UsageError(
            "this project names no rules to go by, and has no `source` folder",
            f"add {bundled} for bundled rules, or start your own with `ledger init`",
        )
    parts = {file: file_rules(file) for file in files}
    if source:
        parts = {source: source_rules(source, role), **parts}
    scripts = next(iter(parts.values())).scripts
    origins: dict[str, Path] = {}
    rules = []
    for origin, part in parts.items():
        for rule in part.rules:
            if (other := origins.setdefault(rule.id, origin)) != origin:
                both = f"{other.as_posix()} and {origin.as_posix()}"
                raise UsageError(f"both {both} define `{rule.id}`", "rename one of the two rules")
            rules.append(rule if part.scripts == scripts else _with_scripts(rule, part.scripts))
    faults = Verdict.merge(part.faults for part in parts.values())
    return RuleSet(tuple(rules), scripts, faults, tuple(parts))


def _with_scripts(rule: Rule, folder: Path) -> Rule:
    """The rule with its own folder in place of `{scripts}`, which a run has only one of."""
    kind = kind_of(rule)
    for _, script in kind.scripts():
        if not Path(path := script.replace("{scripts}", str(folder))).exists():
            raise Refusal(f"the program of rule `{rule.id}` cannot start ({path} does not exist)")
    words = [word.replace("{scripts}", str(folder)) for _, word in kind.listed("run")]
    return kind.setting("run", words) if words else rule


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

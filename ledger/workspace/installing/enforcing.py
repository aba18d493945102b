"""An install with hooks: of a family's skills, or of rules that belong to no skill."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ledger.compiler.enforced import Plan, plan_of
from ledger.compiler.home import lone_package
from ledger.compiler.names import skills_by_role
from ledger.engine.base.contract import Rule
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.findings import Verdict
from ledger.engine.hooks.main import PLAN
from ledger.engine.package.assertions.harness import Verification
from ledger.engine.rules.kinds import kind_of
from ledger.model.files import File
from ledger.workspace.build import Build
from ledger.workspace.contract import load_rules
from ledger.workspace.git import GitError, git, names
from ledger.workspace.installing.packages import Install, install, put_in_place, uninstall
from ledger.workspace.installing.sites import Site
from ledger.workspace.output.update import Output
from ledger.workspace.project import examine
from ledger.workspace.source import read_source

_NOTHING = "add a rule of the kind `action`, or give a rule about text its `files`"


@dataclass(frozen=True)
class Hooks:
    """What one family's hooks enforce, now that they are in a host's settings."""

    site: Site
    plan: Plan
    home: Path
    to_do: Sequence[str]
    #: Rules that the hooks enforced until this install.
    dropped: Sequence[str] = ()

    @property
    def waiting(self) -> Mapping[str, Sequence[str]]:
        return {id: skills for id in self.plan.ids if (skills := self.plan.awaited.get(id))}

    @property
    def left_out(self) -> list[str]:
        """Rules about text that have no `files`, or that need an original."""
        enforced = set(self.plan.ids)
        rules = (rule for rule in self.plan.rules if rule.id not in enforced)
        return [rule.id for rule in rules if not kind_of(rule).classifier]

    def to_json(self) -> dict[str, Any]:
        return {
            "family": self.plan.family,
            "settings": self.site.path.as_posix(),
            "rules": self.plan.ids,
            "waiting": self.waiting,
            "reviews": list(self.plan.reviewed),
            "left_out": self.left_out,
            "dropped": self.dropped,
            "to_do": self.to_do,
        }


def install_family(
    source: Path,
    folder: Path,
    *,
    hooks: bool,
    force: bool = False,
    rules: Sequence[Path] = (),
    **choices: Any,
) -> tuple[Install, Hooks | None]:
    """Install a source. Hooks that an earlier install registered are kept up to date."""
    site = Site.around(folder)
    family = examine(source, rules=rules).family if site and (hooks or site.path.exists()) else None
    if not site or not family or not (hooks or site.has(family.name)):
        return install(source, folder, force=force, rules=rules, **choices), None
    plan, skills = plan_of(family), skills_by_role(family)
    homes = skills.get(family.home or "") if plan else None
    home = folder / homes[-1] if homes else None
    site.prepared(family.name, home, force=force)
    if hooks and not home and not family.unread:
        raise UsageError(f"{family.name} has nothing for a hook to enforce", _NOTHING)
    before = _enforced(home)
    result = install(source, folder, force=force, rules=rules, **choices)
    return result, None if result.exit_code else _register(site, plan, home, before, force)


def lone_name(file: Path) -> str:
    """The name under which a file's rules are installed."""
    stem = re.sub(r"[\W_]+", "-", file.stem.lower()).strip("-")
    return stem if stem.endswith(("rule", "rules")) else f"{stem}-rules".lstrip("-")


def install_rules(file: Path, site: Site, *, force: bool = False) -> tuple[Install, Hooks | None]:
    """Install hooks for a file's rules, all of which apply from the start."""
    name = lone_name(file)
    rules, verdict = load_rules(read_text(file))
    if not verdict.ok:
        return Install(Build(verdict), Verification(())), None
    plan, home = Plan(name, rules), site.lone / name
    if not plan:
        raise UsageError(f"{file.as_posix()} has nothing for a hook to enforce", _NOTHING)
    site.prepared(name, home, force=force)
    before = _enforced(home)
    output = Output(name, {name: lone_package(name, rules, dict(_scripts(file, rules)))})
    changes, verification = put_in_place(output, site.lone, force=force)
    result = Install(Build(Verdict.of([]), site.lone, changes=changes), verification)
    return result, None if result.exit_code else _register(site, plan, home, before, force)


def uninstall_family(
    family: str, folder: Path, *, only_hooks: bool, force: bool
) -> tuple[list[str], Site | None]:
    """Remove a family's packages and hooks. Returns the packages, and where hooks were."""
    site = Site.around(folder)
    is_lone = site is not None and folder == site.lone
    hooked = site if site and site.has(family) else None
    if hooked:
        hooked.prepared(family, None, force=force)
    removed = [] if only_hooks and not is_lone else uninstall(family, folder, force=force)
    if is_lone and folder.is_dir() and not any(folder.iterdir()):
        folder.rmdir()
    if hooked:
        hooked.register(family, None, force=force)
    return removed, hooked


def _register(
    site: Site, plan: Plan, home: Path | None, before: Sequence[str], force: bool
) -> Hooks | None:
    settings = site.register(plan.family, home, force=force)
    if not home:
        return None
    to_do = list(site.to_do(settings))
    if not site.is_user:
        paths = f"{site.path.as_posix()} and {home.parent.as_posix()}"
        to_do.append(f"Commit {paths}, and your team has them too, with only Python to install.")
        to_do += _ignored(site.path, home)
    return Hooks(site, plan, home, to_do, [id for id in before if id not in plan.ids])


def _ignored(settings: Path, home: Path) -> Iterator[str]:
    """A warning, if `git add` would pass over a file that the hooks need."""
    folder = settings.absolute().parent.parent
    listing = "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"
    with suppress(GitError):
        if ignored := names(git(folder, *listing, *(str(p.absolute()) for p in (settings, home)))):
            yield (
                f"Git ignores {len(ignored):,} of these files, such as {ignored[-1]}, "
                "so your team would get no hooks. Change .gitignore, or use `git add --force`."
            )


def _enforced(home: Path | None) -> list[str]:
    """The rules that an installed home enforces, as far as it can be read."""
    try:
        plan = json.loads((home / PLAN).read_bytes()) if home else {}
        return [one["keys"]["id"] for one in plan["actions"]] + [r["id"] for r in plan["edits"]]
    except (OSError, ValueError, LookupError, TypeError):
        return []


def _scripts(file: Path, rules: Sequence[Rule]) -> Iterator[tuple[str, File]]:
    """The `scripts` folder beside a file of rules, if one of them runs something in it."""
    folder = file.parent / "scripts"
    if folder.is_dir() and any(kind_of(rule).scripts() for rule in rules):
        for name, script in read_source(folder).files.items():
            yield f"scripts/{name}", script

"""Linting whatever a user points at: a source, a project, or any folder of skills."""

import gc
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ledger.checks import run_checks
from ledger.checks.files import JSON_TYPES, AgentFile
from ledger.checks.index import Index
from ledger.checks.tree import Tree
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import SKILL_FILE, read_text
from ledger.engine.base.findings import Finding, Verdict
from ledger.engine.base.spans import SourceText
from ledger.engine.base.walker import Filter
from ledger.loader.waivers import read_waivers
from ledger.model.places import Waiver
from ledger.workspace.disk import Disk
from ledger.workspace.linting.agent_files import FileReader
from ledger.workspace.linting.coverage import Coverage
from ledger.workspace.linting.neighbours import HOST_FOLDERS
from ledger.workspace.linting.selection import Selection
from ledger.workspace.linting.survey import Survey

_SIGNS_OF_A_SOURCE = ("tiers.yaml", "rules.yaml", "ledger.yaml", "voice.md", "roles/*/SKILL.md.j2")
_RULES_KEY = re.compile(r"""^(?:\{\s*)?["']?rules["']? *:""", re.MULTILINE)


@contextmanager
def _no_collection() -> Iterator[None]:
    """Pause the garbage collector, which only costs time: linting keeps nearly all it makes."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_collection()
def lint(paths: Iterable[Path], **settings: Any) -> Verdict:
    """The verdict on some paths. The keywords are those of `Linter`."""
    return Linter(paths, **settings).lint()


class Linter:
    """All that agents load under some paths, kept in memory so that one edit is cheap to lint."""

    def __init__(
        self,
        paths: Iterable[Path],
        *,
        baseline: bool = True,
        keep: Callable[[Path], Filter] | None = None,
        switches: Mapping[str, bool] | None = None,
        tree: Tree | None = None,
        coverage: Coverage | None = None,
    ) -> None:
        """`keep` gives the filter for a named folder, and `switches` turn checks on or off.

        Without `baseline`, what a source's own lists is reported too. `coverage` is filled in.
        """
        survey, selection = Survey(), Selection(paths := list(paths), keep)
        self._rules_files = [path for path in paths if _is_rules_file(path)]
        for path in paths:
            if path not in self._rules_files:
                _add(path, survey, selection)
        self._switches = switches
        self._baseline, self._faults = baseline, survey.faults
        self._survey, self._tree = survey, tree or Disk()
        sources, skills = survey.to_lint()
        self._sources = {os.path.realpath(source): source for source in sources}.values()
        # Where the source is at hand, its faults are reported there and not in its output.
        self._folders = [f for f in skills if not (f.generated and sources)]
        if sources:
            survey.drop_built_neighbours()
        self._reader = FileReader(survey)
        self._reader.texts.update(dict.fromkeys(selection.list_left_out(self._folders)))
        self._index = Index(self._reader.read(self._folders), self._tree)
        self._unsaved: dict[str, bytes] = {}
        self._coverage = coverage or Coverage()
        self._coverage.read = {
            **{(source / "family.yaml").as_posix(): "source" for source in self._sources},
            **{(folder.path / SKILL_FILE).as_posix(): "skill" for folder in self._folders},
            **{file.as_posix(): "file" for file in (*survey.neighbours, *self._rules_files)},
        }

    def lint(self) -> Verdict:
        faults = [*self._faults, *self._reader.faults.values()]
        found = [*self._check(self._index), *self._check_sources(), *self._check_rules_files()]
        return Verdict.of([*faults, *found])

    @_no_collection()
    def lint_unsaved(self, path: Path, text: str) -> Verdict:
        """The findings in, or related to, a file whose text is now `text`. Nothing is written."""
        real, data = os.path.realpath(path), text.encode(errors="replace")
        self._unsaved[real] = data
        known = self._reader.texts.get(real)
        source = SourceText.decode(known.path if known else path.as_posix(), data)
        self._reader.put(real, source)
        if known:
            self._index.replace(source)
        elif self._add_to_skills(path) or self._survey.add_neighbour(path):
            self._index = Index(self._reader.read(self._folders), self._tree)
        files = self._index.at(source.path)
        found = self._check(files) if files else self._check_sources()
        paths = (
            {source.path}
            if files
            else {p for f in found for p in _paths(f) if os.path.realpath(p) == real}
        )
        return Verdict.of(finding for finding in found if not paths.isdisjoint(_paths(finding)))

    def _add_to_skills(self, path: Path) -> bool:
        """Whether a skill holds this file, which may not be on disk yet."""
        file = path.resolve()
        homes = [folder for folder in self._folders if file.is_relative_to(folder.path.resolve())]
        for folder in homes:
            name = file.relative_to(folder.path.resolve()).as_posix()
            folder.files[name] = folder.path / name
        return bool(homes)

    def _check(self, files: Iterable[AgentFile]) -> list[Finding]:
        waivers = [waiver for file in self._index for waiver in file.derived(_waivers)]
        found = run_checks(index=self._index, files=files, waivers=waivers, switches=self._switches)
        # A fix to build output would be a hand edit, and block the next build.
        output = {file.source.path for file in self._index if file.generated}
        # What another tool wrote is worth a word only if a host cannot use it.
        ours = {folder.name for folder in self._folders if folder.generated}
        theirs = {path for path in output if self._index.at(path)[0].skill.name not in ours}
        found = [f for f in found if f.level == "error" or not theirs.issuperset(_paths(f))]
        return [replace(f, safe=False) if f.span.path in output else f for f in found]

    def _check_sources(self) -> list[Finding]:
        found: list[Finding] = []
        for source in self._sources:
            # Imported here, so that plain skills do not wait for the compiler.
            from ledger.workspace.project import BASELINE, examine

            project = examine(
                source, baseline=self._baseline, unsaved=self._unsaved, switches=self._switches
            )
            found += project.verdict.findings
            self._coverage.known[(source / BASELINE).as_posix()] = project.known
        return found

    def _check_rules_files(self) -> Iterator[Finding]:
        for file in self._rules_files:
            from ledger.workspace.linting.rules_files import lint_rules_file

            yield from lint_rules_file(file, self._switches)


def _paths(finding: Finding) -> list[str]:
    return [span.path for span in finding.spans]


def _waivers(file: AgentFile) -> list[Waiver]:
    return [] if file.type in JSON_TYPES else read_waivers(file.source)


def _add(path: Path, survey: Survey, selection: Selection) -> None:
    if path.is_file() and path.name != SKILL_FILE and survey.add_neighbour(path):
        return
    folder = _owner(path) if path.is_file() else path
    if folder is None:
        raise UsageError(
            f"{path.as_posix()} is not part of a skill or of a source, and is no file of rules",
            "to run a family's rules on a document, use `ledger check`",
        )
    source = next(filter(_is_source, (folder, folder / "source")), None)
    if source:
        survey.add_source(source)
    if source == folder:
        # Beside a source's own folders, only those of hosts can hold hand-written skills.
        for beside in (folder / name for name in (*sorted(HOST_FOLDERS), "skills")):
            if beside.is_dir() and not path.is_file():
                survey.add(beside, selection.filter(beside))
    elif not survey.add(folder, selection.filter(folder)) and not source:
        raise UsageError(
            f"there is no skill in {folder.as_posix()}",
            f"name a source, or a folder that holds a {SKILL_FILE}, an AGENTS.md or a plugin"
            + ("; --no-ignore reads what was left out" if selection.left_out else ""),
        )


def _is_rules_file(path: Path) -> bool:
    """Whether it is YAML with `rules` at its top, and belongs to no source or skill."""
    is_lone = path.suffix.lower() in (".yaml", ".yml") and path.is_file() and not _owner(path)
    return is_lone and bool(_RULES_KEY.search(read_text(path).text))


def _owner(file: Path) -> Path | None:
    """The source or the skill that a file is part of, and is linted with."""
    above = list(file.parents)
    if not file.is_absolute():
        above += [Path(*[".."] * steps) for steps in range(1, len(Path.cwd().parts))]
    sources = (folder for folder in above if (folder / "family.yaml").is_file())
    is_main = file.name.lower() == "skill.md"
    skills = (folder for folder in above if is_main or (folder / SKILL_FILE).is_file())
    return next(sources, None) or next(skills, None)


def _is_source(folder: Path) -> bool:
    """Whether a folder is a source, even one whose lost `family.yaml` is yet to be reported."""
    if os.path.lexists(folder / "family.yaml"):
        return True
    signs = (any(folder.glob(sign)) for sign in _SIGNS_OF_A_SOURCE)
    return os.path.isdir(folder / "roles") and any(signs)  # noqa: PTH112

"""Linting whatever a user points at: a source, a project, or any folder of skills."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ledger.checks import run_checks
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.findings import Verdict
from ledger.loader.waivers import read_waivers
from ledger.model.skill import written_texts
from ledger.workspace.skills import Survey, read_skills

_SIGNS_OF_A_SOURCE = ("tiers.yaml", "rules.yaml", "ledger.yaml", "voice.md", "roles/*/SKILL.md.j2")


@contextmanager
def _no_collection() -> Iterator[None]:
    """Linting keeps nearly all that it makes, so looking for garbage only costs time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_no_collection()
def lint(paths: Iterable[Path], *, baseline: bool = True) -> Verdict:
    """Without `baseline`, what a source's own `baseline.json` lists is reported too."""
    survey = Survey()
    for path in paths:
        _add(path, survey)
    verdicts = [_lint_skills(survey)]
    for source in {os.path.realpath(source): source for source in survey.sources}.values():
        # Imported here, so that plain skills do not wait for the compiler.
        from ledger.workspace.project import examine

        verdicts.append(examine(source, baseline=baseline).verdict)
    return Verdict.merge(verdicts)


def _add(path: Path, survey: Survey) -> None:
    folder = _owner(path) if path.is_file() else path
    if source := next(filter(_is_source, (folder, folder / "source")), None):
        survey.sources.append(source)
    elif not survey.add(folder):
        raise UsageError(
            f"there is no skill in {folder.as_posix()}",
            f"name a folder that holds a {SKILL_FILE} at any depth, or a family's source",
        )


def _owner(file: Path) -> Path:
    """A file is linted with the source or the skill that it is part of."""
    above = list(file.parents)
    if not file.is_absolute():
        above += [Path(*[".."] * steps) for steps in range(1, len(Path.cwd().parts))]
    sources = (folder for folder in above if (folder / "family.yaml").is_file())
    is_main = file.name.lower() == "skill.md"
    skills = (folder for folder in above if is_main or (folder / SKILL_FILE).is_file())
    if owner := next(sources, None) or next(skills, None):
        return owner
    raise UsageError(
        f"{file.as_posix()} is not part of a skill or of a source",
        "to run a family's rules on a document, use `ledger check`",
    )


def _is_source(folder: Path) -> bool:
    """One that has lost its `family.yaml` counts, so that this is what gets reported."""
    if os.path.lexists(folder / "family.yaml"):
        return True
    signs = (any(folder.glob(sign)) for sign in _SIGNS_OF_A_SOURCE)
    return os.path.isdir(folder / "roles") and any(signs)  # noqa: PTH112


def _lint_skills(survey: Survey) -> Verdict:
    # Where the source is at hand, its faults are reported there and not in its output.
    folders = [folder for folder in survey.skills if not (folder.generated and survey.sources)]
    skills, faults = read_skills(folders)
    texts = written_texts(skills)
    waivers = [waiver for text in texts for waiver in read_waivers(text)]
    found = run_checks(skills=tuple(skills), waivers=waivers) if skills else []
    # A fix to build output would be a hand edit, and block the next build.
    output = {text.path for text in written_texts(skill for skill in skills if skill.generated)}
    found = [replace(f, safe=False) if f.span.path in output else f for f in found]
    return Verdict.of([*survey.faults, *faults, *found])

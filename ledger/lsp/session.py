"""One project as an editor sees it: findings in text that is not saved yet, and definitions."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ledger.checks import CHECKS
from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import SKILL_FILE, read_text
from ledger.engine.base.findings import Finding, Verdict, moved_to
from ledger.engine.base.spans import SourceText, Span
from ledger.engine.base.walker import Filter, Visit, real_path
from ledger.engine.run.walking import PAGE_SUFFIXES
from ledger.loader.family import load_family
from ledger.loader.rules import load_lone_rules
from ledger.loader.toml import TomlError
from ledger.lsp.pages import PageChecker
from ledger.workspace.config import FILE_NAMES, find_config, read_config
from ledger.workspace.contract import load_rules, project_rules
from ledger.workspace.linting.linter import Linter
from ledger.workspace.linting.run import check_switches, reported
from ledger.workspace.policy import Policy
from ledger.workspace.project import overlaid
from ledger.workspace.source import read_source

_WORD = re.compile(r"[\w./-]*\w")


class Session:
    """What is on disk under a folder, read when first needed. Make a new one when that changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        #: The text of each open file, by real path.
        self._open: dict[str, SourceText] = {}
        self._pages: PageChecker | None = None

    def check(self, text: SourceText) -> Verdict:
        """What `lint` and `check` would find in a file with this text. Raises `LedgerError`."""
        path = Path(text.path)
        self._open[os.path.realpath(path)] = text
        if path.name in FILE_NAMES:
            return Verdict.of(_faults_in_project_file(text))
        if real_path(path) in map(real_path, self._policy.config.rules):
            return load_rules(text)[1]
        if not self._is_kept(path):
            return Verdict()
        return Verdict.merge([self._lint(text), self._check_page(text)])

    def definition(self, text: SourceText, line: int, column: int) -> Span | None:
        """Where the id or the source's file that is named at a place is defined."""
        words = _WORD.finditer(text.line_span(line).text)
        word = next((w[0] for w in words if w.start() < column <= w.end() + 1), "")
        defined = dict(self._definitions(Path(text.path))) if word else {}
        return defined.get(word) or defined.get(word.lower()) or defined.get(word.upper())

    def close(self) -> None:
        if self._pages:
            self._pages.close()

    @cached_property
    def _policy(self) -> Policy:
        policy = Policy(find_config(self.folder))
        policy.require_known(CHECKS)
        return policy

    @cached_property
    def _linter(self) -> Linter | None:
        """None where there is nothing to lint."""
        try:
            return Linter(
                [self.folder], keep=self._policy.keep, switches=check_switches(self._policy)
            )
        except UsageError:
            return None

    @cached_property
    def _keep(self) -> Filter:
        return self._policy.keep(self.folder)

    def _is_kept(self, path: Path) -> bool:
        steps = path.relative_to(self.folder).parts
        names = ["/".join(steps[: n + 1]) for n in range(len(steps))]
        return all(self._keep(Visit(path, name, path, name != names[-1])) for name in names)

    def _lint(self, text: SourceText) -> Verdict:
        if not self._linter:
            return Verdict()
        found = self._linter.lint_unsaved(Path(text.path), text.text)
        verdict = reported(found, self._policy, [self.folder])
        return Verdict.of(_seen_from(text.path, finding) for finding in verdict.findings)

    def _check_page(self, text: SourceText) -> Verdict:
        config = self._policy.config
        is_page = text.path.lower().endswith(PAGE_SUFFIXES)
        # A source quotes the very wording that its rules forbid.
        if (
            not is_page
            or _source_of(Path(text.path))
            or not (config.existing_source or config.rules)
        ):
            return Verdict()
        if not self._pages:
            rules = project_rules(config)
            if errors := rules.faults.errors:
                return Verdict.of(refusals=[f"{errors[0].span}: {errors[0].message}"])
            self._pages = PageChecker(rules.rules, self._policy)
        return self._pages.check(text)

    def _definitions(self, path: Path) -> Iterator[tuple[str, Span]]:
        config = self._policy.config
        for file in config.rules:
            with suppress(LedgerError):
                rules, _ = load_lone_rules(
                    self._open.get(os.path.realpath(file)) or read_text(file)
                )
                yield from ((rule.id, rule.span) for rule in rules)
        if source := _source_of(path) or config.existing_source:
            unsaved = {real: text.encode() for real, text in self._open.items()}
            if family := load_family(overlaid(read_source(source), unsaved))[0]:
                yield from ((name, Span(file.path)) for name, file in family.files.items())
                for parts in family.declared.values():
                    yield from ((id, part.span) for id, part in parts.items())


def project_folder(file: Path, opened: Iterable[Path]) -> Path:
    """The folder that a file is linted with: its project's, the editor's, or else its own."""
    with suppress(LedgerError):
        if (config := find_config(file.parent)).table:
            return config.root
    holding = [folder for folder in opened if file.is_relative_to(folder)]
    skills = (folder for folder in file.parents if (folder / SKILL_FILE).is_file())
    return max(holding, default=None) or _source_of(file) or next(skills, file.parent)


def _source_of(file: Path) -> Path | None:
    return next((folder for folder in file.parents if (folder / "family.yaml").is_file()), None)


def _faults_in_project_file(text: SourceText) -> Iterator[Finding]:
    try:
        if config := read_config(text):
            Policy(replace(config, folder=config.root)).require_known(CHECKS)
    except TomlError as error:
        yield error.finding


def _seen_from(path: str, finding: Finding) -> Finding:
    """A finding about several files, placed in this one."""
    real = os.path.realpath(path)
    if os.path.realpath(finding.span.path) == real:
        return finding
    here = next((r for r in finding.related if os.path.realpath(r.span.path) == real), None)
    return moved_to(finding, here) if here else finding

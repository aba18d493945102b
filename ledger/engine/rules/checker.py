"""A family's rules, run on one text."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice
from pathlib import Path

from ..base.blank import is_blank
from ..base.compact import shared
from ..base.contract import Rule
from ..base.errors import Refusal
from ..base.files import STANDARD_INPUT
from ..base.findings import Finding, Verdict
from ..base.placeholders import filled
from ..base.spans import SourceText
from ..base.terminal import clipped
from ..markdown import read
from .files import applies_to_file
from .kinds import kind_of
from .kinds.kind import RuleKind
from .kinds.subject import Hit, Subject

_LONGEST_MATCH = 120


class Checker:
    """Rules to run in this process, with no deadline. Each compiles its patterns on first use."""

    def __init__(
        self,
        rules: Iterable[Rule],
        *,
        role: str | None = None,
        scripts: Path | None = None,
        anchors: frozenset[str] | None = frozenset(),
    ) -> None:
        """`anchors` are those that other files link to. With None, any heading may be one."""
        self._rules = {rule.id: rule for rule in rules}
        self._kinds = {id: kind_of(rule) for id, rule in self._rules.items()}
        self._of_role = [kind for kind in self._kinds.values() if kind.rule.applies_to(role)]
        # Rules about steps find nothing in a document, so alone they would seem to pass it.
        self._reads_no_text = {kind.judges_steps for kind in self._of_role} == {True}
        self._classifiers = [kind.classifier for kind in self._kinds.values() if kind.classifier]
        self._scripts, self._anchors = scripts, anchors

    def check(
        self,
        draft: SourceText,
        original: SourceText | None = None,
        context: Iterable[SourceText] = (),
        *,
        only: str | None = None,
        without: Collection[str] = (),
        off: Collection[str] = (),
        on_rule: Callable[[str], None] | None = None,
    ) -> Verdict:
        """The verdict on a draft. `only` runs one rule, whatever its roles, files and contexts.

        The rules in `without` are listed as unchecked, and those in `off` are not mentioned.
        """
        try:
            documents = read(draft), read(original) if original else None, tuple(map(read, context))
        except Refusal as refusal:
            return Verdict.of(refusals=[refusal.message])
        classifiers = () if only else self._classifiers
        subject = Subject(*documents, self._rules, classifiers, self._scripts, self._anchors)
        findings: list[Finding] = []
        unchecked, refusals = [], []
        for kind in [self._kinds[only]] if only else self._of_role:
            rule = kind.rule
            if rule.id in off:
                continue
            if rule.files and not only and not applies_to_file(rule.files, draft.path):
                # Standard input has no name, so nobody can say that the rule is not for it.
                if draft.path == STANDARD_INPUT:
                    unchecked.append(rule.id)
                continue
            if rule.id in without or kind.needs not in subject.inputs or self._reads_no_text:
                unchecked.append(rule.id)
                continue
            if on_rule:
                on_rule(rule.id)
            try:
                findings += map(
                    partial(_finding, kind), islice(kind.hits(subject), kind.max_findings)
                )
            except (Refusal, re.error) as error:
                refusals.append(f"rule `{rule.id}` gave no verdict on {draft.path}: {error}")
        if original and not only and is_blank(draft.text) and not is_blank(original.text):
            message = "the draft is empty, and its original is not"
            findings.append(Finding(draft.line_span(), message, id="empty-draft"))
        # On a large file, holding these while the findings are sorted would raise the peak.
        del documents, subject
        return Verdict.of(findings, unchecked, refusals)


def _finding(kind: RuleKind, hit: Hit) -> Finding:
    rule = kind.rule
    return Finding(
        hit.span,
        _filled(rule.message, hit),
        help=kind.advice(hit.help, _filled(kind.help, hit)),
        replacement=hit.replacement,
        safe=hit.safe,
        related=hit.related,
        id=rule.id,
        level=kind.level,
        axis=rule.axis,
        detail=hit.detail,
    )


def _filled(template: str, hit: Hit) -> str:
    """The template with the hit's values."""
    if "{" not in template:
        return template
    match = clipped(hit.match, _LONGEST_MATCH)
    values = {"match": match, "replacement": hit.replacement or "", **(hit.values or {})}
    return shared(filled(template, values))

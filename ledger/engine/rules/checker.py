"""Plane D: a family's rules, run on one text."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from ..base.compact import shared
from ..base.contract import Rule
from ..base.errors import Refusal
from ..base.findings import Finding, Verdict
from ..base.spans import SourceText
from ..base.terminal import clipped
from ..markdown import read
from . import kinds
from .kinds.subject import Hit, Matcher, Subject
from .matching.globs import matches_glob

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_LONGEST_MATCH = 120


class Checker:
    """It runs in this process, with no deadline, and prepares each rule on first use."""

    def __init__(
        self,
        rules: Iterable[Rule],
        *,
        role: str | None = None,
        scripts: Path | None = None,
    ) -> None:
        self._rules = {rule.id: rule for rule in rules}
        self._of_role = [rule for rule in self._rules.values() if rule.applies_to(role)]
        self._classifiers = tuple(rule for rule in self._rules.values() if rule.kind == "context")
        self._scripts = scripts
        self._prepared: dict[str, Matcher] = {}

    def check(
        self,
        draft: SourceText,
        original: SourceText | None = None,
        context: Iterable[SourceText] = (),
        *,
        only: str | None = None,
        without: Collection[str] = (),
        on_rule: Callable[[str], None] | None = None,
    ) -> Verdict:
        """`only` runs one rule as for its examples, whatever its roles, files and contexts."""
        try:
            documents = read(draft), read(original) if original else None, tuple(map(read, context))
        except Refusal as refusal:
            return Verdict.of(refusals=[refusal.message])
        classifiers = () if only else self._classifiers
        subject = Subject(*documents, self._rules, classifiers, self._scripts)
        findings: list[Finding] = []
        unchecked, refusals = [], []
        for rule in [self._rules[only]] if only else self._rules_for(draft.path):
            if rule.id in without or not kinds.has_inputs(rule, subject):
                unchecked.append(rule.id)
                continue
            if on_rule:
                on_rule(rule.id)
            try:
                findings += (_finding(rule, hit) for hit in self._hits(rule, subject))
            except (Refusal, re.error) as error:
                refusals.append(f"rule `{rule.id}` gave no verdict on {draft.path}: {error}")
        # Sorting takes room of its own.
        del documents, subject
        return Verdict.of(findings, unchecked, refusals)

    def _rules_for(self, path: str) -> Iterator[Rule]:
        for rule in self._of_role:
            if not rule.files or any(matches_glob(glob, path) for glob in rule.files):
                yield rule

    def _hits(self, rule: Rule, subject: Subject) -> Iterable[Hit]:
        if rule.id not in self._prepared:
            self._prepared[rule.id] = kinds.prepare(rule)
        hits = self._prepared[rule.id](subject)
        if rule.kind == "new-facts" and _is_narrowed(rule):
            hits = (hit for hit in hits if subject.region(rule).admits(hit.span))
        return islice(hits, rule.options.get("max_findings"))


def _is_narrowed(rule: Rule) -> bool:
    return bool(rule.scope != "prose" or rule.skip or rule.contexts or "blocks" in rule.options)


def _finding(rule: Rule, hit: Hit) -> Finding:
    assumption = rule.assumes and f"this rule assumes: {rule.assumes}"
    advice = [
        part for part in (hit.help, _filled(rule.options.get("help", ""), hit), assumption) if part
    ]
    return Finding(
        hit.span,
        _filled(rule.message, hit),
        help="; ".join([*(part.removesuffix(".") for part in advice[:-1]), *advice[-1:]]) or None,
        replacement=hit.replacement,
        safe=hit.safe,
        related=hit.related,
        id=rule.id,
        level="evidence" if rule.kind == "context" else rule.level,
        axis=rule.axis,
    )


def _filled(template: str, hit: Hit) -> str:
    """The template with the hit's values. Any other braces are the author's text."""
    if "{" not in template:
        return template
    match = clipped(hit.match, _LONGEST_MATCH)
    values = {"match": match, "replacement": hit.replacement or "", **(hit.values or {})}
    return shared(_PLACEHOLDER.sub(lambda name: values.get(name[1], name[0]), template))

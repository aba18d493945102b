"""What a rule is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...base.contract import Rule
from ...base.findings import Related
from ...base.spans import Span
from ...markdown import Document, Section
from ..matching.raw import RawRegion, raw_text, with_line_breaks
from ..matching.region import Narrowing, Region
from ..matching.words import Text

#: The class of a section that no cue decides.
UNKNOWN = "UNKNOWN"


@dataclass(frozen=True)
class Subject:
    draft: Document
    original: Document | None = None
    context: tuple[Document, ...] = ()
    #: Every rule of the family, by id.
    rules: Mapping[str, Rule] = field(default_factory=dict)
    #: The `context` rules that route sections. With none, every rule reads every section.
    classifiers: tuple[Rule, ...] = ()
    scripts: Path | None = None
    _regions: dict[object, Region] = field(default_factory=dict, init=False, repr=False)

    def region(self, rule: Rule) -> Region:
        """What the rule reads of the draft. Rules that are narrowed alike share one region."""
        narrowing = rule.scope, tuple(rule.options.get("blocks", ())), rule.skip
        line_breaks = rule.options.get("line_breaks", False)
        key = narrowing, rule.contexts, line_breaks
        if key not in self._regions:
            narrowed = Narrowing(*narrowing), self._sections_in(rule.contexts)
            if rule.scope == "raw":
                self._regions[key] = RawRegion(self.draft, self._raw, *narrowed)
            else:
                text = self._wrapped if line_breaks else self._prose
                self._regions[key] = Region(self.draft, text, *narrowed)
        return self._regions[key]

    def _sections_in(self, contexts: tuple[str, ...]) -> list[Section] | None:
        """The sections of these classes and the unsure ones, or None if that is all of them."""
        classifiers = [r for r in self.classifiers if r.options["classes"].keys() & set(contexts)]
        if contexts == (UNKNOWN,):
            classifiers = list(self.classifiers)
        if not classifiers:
            return None
        admitted = {
            start
            for classifier in classifiers
            for start, name in self._labels[classifier.id].items()
            if name == UNKNOWN or name in contexts
        }
        labelled = {start for rule in classifiers for start in self._labels[rule.id]}
        return [s for s in self.draft.sections if s.start in admitted or s.start not in labelled]

    @cached_property
    def _labels(self) -> dict[str, dict[int, str]]:
        from .context import label

        return {
            rule.id: {found.section.start: found.name for found in label(rule, self.draft)}
            for rule in self.classifiers
        }

    @cached_property
    def _prose(self) -> Text:
        return Text(self.draft.prose)

    @cached_property
    def _raw(self) -> Text:
        return Text(raw_text(self.draft))

    @cached_property
    def _wrapped(self) -> Text:
        return Text(with_line_breaks(self.draft))


@dataclass(slots=True)
class Hit:
    """A place where a rule fires. The checker adds the rule's id, level and message."""

    span: Span
    #: What stands for `{match}` in the message.
    match: str = ""
    help: str | None = None
    replacement: str | None = None
    safe: bool = False
    related: tuple[Related, ...] = ()
    #: What stands for any other `{name}` in the message.
    values: Mapping[str, str] | None = None

    @classmethod
    def at(cls, region: Region, start: int, end: int, help: str | None = None) -> Hit:
        return cls(region.span(start, end), region.shown(start, end), help)


Matcher = Callable[[Subject], Iterable[Hit]]

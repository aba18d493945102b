"""What a rule is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ...base.contract import UNKNOWN, Needs, Rule
from ...base.errors import Refusal
from ...base.findings import Related
from ...base.spans import Extent, Span
from ...markdown import Document, Section
from ..matching.hazards import Hazards
from ..matching.masks import masked, matches_in, prose_under
from ..matching.raw import RawRegion, raw_text, with_line_breaks
from ..matching.region import Narrowing, Region
from ..matching.words import Text

if TYPE_CHECKING:
    from .context import Classifier, Label


@dataclass(frozen=True)
class Subject:
    """A draft, with all that a rule may compare it to."""

    draft: Document
    _original: Document | None
    context: tuple[Document, ...]
    #: Every rule of the family, by id.
    rules: Mapping[str, Rule]
    #: What routes sections. With none, every rule reads every section.
    classifiers: Sequence[Classifier]
    scripts: Path | None
    #: Those that other files link to, or None if nobody has looked.
    anchors: frozenset[str] | None = frozenset()
    _regions: dict[object, Region] = field(default_factory=dict, init=False, repr=False)
    _hidden: dict[object, list[Extent]] = field(default_factory=dict, init=False, repr=False)
    _labels: dict[Classifier, list[Label]] = field(default_factory=dict, init=False, repr=False)

    @property
    def original(self) -> Document:
        """The original. A kind that asks for it and left it out of its `needs` cannot pass."""
        if self._original is None:
            raise Refusal("it needs an original, and there is none")
        return self._original

    @property
    def sources(self) -> tuple[Document, ...]:
        """The original and the context, of which there must be at least one."""
        if self.context and not self._original:
            return self.context
        return self.original, *self.context

    @cached_property
    def inputs(self) -> Needs:
        """The needs that it meets."""
        given = Needs.ORIGINAL if self._original else Needs.NOTHING
        given |= Needs.CONTEXT if self.context else Needs.NOTHING
        return given | Needs.ORIGINAL_OR_CONTEXT if given else given

    @cached_property
    def hazards(self) -> Hazards:
        return Hazards(self.draft, self.anchors)

    def labels(self, classifier: Classifier) -> list[Label]:
        if classifier not in self._labels:
            self._labels[classifier] = list(classifier.label(self.draft))
        return self._labels[classifier]

    def region(
        self, rule: Rule, blocks: tuple[str, ...], line_breaks: bool, mask: tuple[str, ...]
    ) -> Region:
        """What the rule reads of the draft. Rules that are narrowed alike share one region."""
        narrowing = rule.scope, blocks, rule.skip
        key = narrowing, rule.contexts, line_breaks, mask
        if key not in self._regions:
            narrowed = Narrowing(*narrowing), self._sections_in(rule.contexts)
            if rule.scope == "raw":
                self._regions[key] = RawRegion(self.draft, self._masked_raw(mask), *narrowed)
            else:
                text = self._wrapped if line_breaks else self._prose
                self._regions[key] = Region(self.draft, self._masked(text, mask), *narrowed)
        return self._regions[key]

    def _masked_raw(self, mask: tuple[str, ...]) -> Text:
        hidden = matches_in(self._raw.exact, mask)
        return Text(masked(self._raw.exact, hidden)) if hidden else self._raw

    def _masked(self, prose: Text, mask: tuple[str, ...]) -> Text:
        if mask not in self._hidden:
            self._hidden[mask] = prose_under(self.draft, mask) if mask else []
        return Text(masked(prose.exact, self._hidden[mask])) if self._hidden[mask] else prose

    def _sections_in(self, contexts: tuple[str, ...]) -> list[Section] | None:
        """The sections of these classes and the unsure ones, or None if that is all of them."""
        chosen = [
            classifier
            for classifier in self.classifiers
            if contexts == (UNKNOWN,) or classifier.classes.keys() & set(contexts)
        ]
        if not chosen:
            return None
        named = [{found.section.start: found.name for found in self.labels(c)} for c in chosen]
        admitted = {at for each in named for at in each if each[at] in (UNKNOWN, *contexts)}
        return [section for section in self.draft.sections if section.start in admitted]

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
    #: What is at fault, where the span does not show it.
    detail: str | None = None

    @classmethod
    def at(cls, region: Region, start: int, end: int, help: str | None = None) -> Hit:
        return cls(region.span(start, end), region.shown(start, end), help)

"""`context`: each section gets a label, which other rules go by."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from ...base.contract import Needs
from .classifier import Classes, Classifier
from .kind import RuleKind
from .subject import Hit, Subject


@dataclass(frozen=True)
class Context(RuleKind):
    classes: Classes = field(default_factory=dict)

    needs = Needs.NOTHING

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.classes)

    def hits(self, subject: Subject) -> Iterator[Hit]:
        for section, name, cues, confidence in subject.labels(self.classifier):
            first = section.heading or next((b for b in section.blocks if b.kind != "meta"), None)
            if first:
                shown = ", ".join(cues) or "none"
                yield Hit(
                    subject.draft.span(first.start, first.end),
                    name,
                    help=f"class {name}, confidence {confidence:.2f}; cues: {shown}",
                    values={"cues": shown, "confidence": f"{confidence:.2f}"},
                )

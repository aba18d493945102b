"""For any id: who decides, by what criterion, what catches a miss, at which tiers, and where."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ledger.checks.registry import Check
from ledger.engine.base.terminal import paint, printable
from ledger.engine.output.describe import OWNERS, describe_card, describe_judgment
from ledger.engine.rules.kinds import kind_of
from ledger.model.decisions import calibration_state
from ledger.model.family import Card, Judgment, Rule
from ledger.report.trace import Part, Trace


@dataclass(frozen=True)
class Explanation:
    id: str
    kind: str
    criterion: str
    decided_by: str
    #: Ids, each with its title.
    artifacts: Mapping[str, str] = field(default_factory=dict)
    judgments: Mapping[str, str] = field(default_factory=dict)
    backstops: Mapping[str, str] = field(default_factory=dict)
    backs_up: Mapping[str, str] = field(default_factory=dict)
    tiers: Mapping[str, str] = field(default_factory=dict)
    calibration: str | None = None
    written: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {"format": 1, **asdict(self)}

    def render(self) -> str:
        lines = [printable(self.criterion, keep_lines=True), ""]
        for label, values in self._rows():
            for index, value in enumerate(values):
                lines.append(paint(("" if index else label).ljust(13), "bold") + printable(value))
        return "\n".join(lines)

    def _rows(self) -> Iterator[tuple[str, list[str]]]:
        yield "Who decides", [self.decided_by]
        yield "With", _titled(self.artifacts)
        yield "Owned by", _titled(self.judgments)
        if self.kind != "check":
            mutual = self.kind == "judgment" and self.decided_by in (OWNERS["D->L"], OWNERS["L->D"])
            unnamed = "each plane covers for the other" if mutual else "nothing else looks"
            yield "On a miss", _titled(self.backstops) or [unnamed]
        yield "Backs up", _titled(self.backs_up)
        yield "Tiers", [f"{tier}: {work}" for tier, work in self.tiers.items()]
        yield "Calibration", [self.calibration] if self.calibration else []
        yield "Written at", [self.written] if self.written else []


def explain_check(check: Check) -> Explanation:
    level = {"error": "an error", "warning": "a warning", "off": "off"}[check.level]
    text = f"{check.id}: {check.summary}\n\n{check.explanation}".strip()
    who = f"`ledger lint`; {level}, unless `lint:` in family.yaml says otherwise"
    return Explanation(check.id, "check", text, who)


def explain_part(part: Part, trace: Trace) -> Explanation:
    def titled(names: Sequence[str]) -> dict[str, str]:
        return {name: trace.title(name) for name in names}

    kind, criterion, who = _nature(part)
    decisions = trace.family.decisions
    return Explanation(
        part.id,
        kind,
        criterion,
        who,
        artifacts=titled(part.spec.artifacts if isinstance(part, Judgment) else ()),
        judgments=titled([row.id for row in trace.owners(part)]),
        backstops=titled(trace.catchers(part)),
        backs_up=titled(trace.backs(part)),
        tiers={tier.id: trace.at(part, tier.spec) for tier in trace.family.tiers},
        calibration=calibration_state(decisions, part.spec) if isinstance(part, Card) else None,
        written=str(part.span),
    )


def _nature(part: Part) -> tuple[str, str, str]:
    match part:
        case Judgment(spec=row):
            return "judgment", describe_judgment(row), OWNERS[row.owner]
        case Card(spec=card):
            return "card", describe_card(card), f"a reviewer, through the lens {card.lens}"
        case Rule(spec=rule):
            who = {"ask": "code asks, and a person rules", "evidence": OWNERS["D->L"]}
            kind = kind_of(rule)
            return "rule", kind.describe(), who.get(kind.level, OWNERS["D"])


def _titled(titles: Mapping[str, str]) -> list[str]:
    return [f"{name}  {title}" for name, title in titles.items()]

"""Who decides, by what criterion, and what catches a miss: for one id, or for all as a map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from ledger.checks.registry import Check
from ledger.compiler import compile_family
from ledger.engine.base.contract import Tier
from ledger.engine.base.terminal import printable
from ledger.engine.output.describe import OWNERS, describe_card, describe_judgment
from ledger.engine.rules.kinds import kind_of
from ledger.model.decisions import calibration_state
from ledger.model.family import Card, Family, Judgment, Rule
from ledger.report.html import render_page
from ledger.report.tables import render_labelled

Part = Rule | Card | Judgment


class Trace:
    """The links between a family's judgments, cards and rules."""

    def __init__(self, family: Family) -> None:
        self.family = family
        parts: Iterable[Part] = (*family.judgments, *family.cards, *family.rules)
        self.parts = {part.id: part for part in parts}
        self._owners: dict[str, list[Judgment]] = defaultdict(list)
        self._backed: dict[str, list[str]] = defaultdict(list)
        for row in family.judgments:
            for artifact in row.spec.artifacts:
                self._owners[artifact].append(row)
        backed: Iterable[Judgment | Card] = (*family.judgments, *family.cards)
        for part in backed:
            for backstop in part.spec.backstops:
                self._backed[backstop].append(part.id)

    def owners(self, part: Part) -> list[Judgment]:
        """The rows whose artifact it is."""
        return self._owners[part.id]

    def backs(self, part: Part) -> list[str]:
        """What names it as a backstop."""
        return self._backed[part.id]

    def catchers(self, part: Part) -> list[str]:
        """What catches its misses. In a row of both planes, each catches the other's."""
        if isinstance(part, Card):
            return list(part.spec.backstops)
        rows = [part] if isinstance(part, Judgment) else self.owners(part)
        names = [name for row in rows for name in row.spec.backstops]
        for row in rows:
            if row.spec.owner == "L" or (row is not part and row.spec.owner != "D"):
                cards = self._cards(row.spec.artifacts)
                own = (name for card in cards for name in card.spec.backstops)
                names += own if row is part else [card.id for card in cards]
        return [name for name in dict.fromkeys(names) if name != part.id]

    def title(self, name: str) -> str:
        match self.parts.get(name):
            case Judgment(spec=row):
                return row.judgment
            case Card(spec=card):
                return card.title
            case Rule(spec=rule):
                return rule.message
        return "a script" if name.startswith("scripts/") else "a guide"

    def at(self, part: Part, tier: Tier) -> str:
        """Who is at work on it at a tier; "only", if a card that belongs with them is off."""
        if isinstance(part, Judgment) and part.spec.owner == "H":
            return "a person"
        names = part.spec.artifacts if isinstance(part, Judgment) else [part.id]
        workers = {worker for name in names for worker in self._workers(name, tier)}
        if not tier.passes and isinstance(part, Judgment) and self._cards(part.spec.backstops):
            workers.add("off")
        if len(workers) > 1 and "off" in workers:
            return " + ".join(sorted(workers - {"off"})) + " only"
        return " + ".join(sorted(workers))

    def _workers(self, name: str, tier: Tier) -> Iterator[str]:
        match self.parts.get(name):
            case Card():
                yield {0: "off", 1: "review"}.get(tier.passes, f"review ×{tier.passes}")
            case Rule(spec=rule):
                yield {"ask": "a person", "evidence": "evidence"}.get(rule.level, "code")
            case _:
                yield "code" if name.startswith("scripts/") else "guide"

    def _cards(self, names: Iterable[str]) -> list[Card]:
        return [part for name in names if isinstance(part := self.parts.get(name), Card)]


def render_map(family: Family) -> str:
    """The whole ledger as one page."""
    packages, _ = compile_family(family, with_engine=False)
    taxes = [package.residence_tax for package in packages]
    return render_page(
        "map",
        family=family,
        trace=Trace(family),
        planes=[
            (owner, meaning, rows)
            for owner, meaning in OWNERS.items()
            if (rows := [row for row in family.judgments if row.spec.owner == owner])
        ],
        packages=packages,
        widest=max([*taxes, family.skill_characters or 1]),
        calibration={
            card.id: calibration_state(family.decisions, card.spec) for card in family.cards
        },
    )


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
        return "\n".join([*lines, *render_labelled(self._rows())])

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
    who = f"`ledger lint`; {level}, unless the project file or family.yaml says otherwise"
    return Explanation(check.id, "check", text, who)


def explain_lone_rule(rule: Rule) -> Explanation:
    """A rule of a file of rules, which has no ledger around it."""
    return Explanation(rule.id, *_nature(rule), written=str(rule.span))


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

"""What `protocol()` and `ledger_table()` render: a role's steps and rows at a tier's dose.

Every use of a skill pays for these words, so they only get a model started. From there on, each
step of the run says what to do next. A tier with passes must not lose words against one without,
or `residence-order` would fail sources that it passes.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from ledger.engine.base.contract import GATE, Contract, Role, Tier
from ledger.engine.output.describe import TABLE_HEAD, table_row
from ledger.engine.review.dose import Dose

_GATE = f"python3 {GATE}"
_WHERE = "`scripts/` is in this skill's folder. "
_PREAMBLE = f"{_WHERE}Windows: `py -3` or `python`. Exit 3: no verdict; say so."
_FOLLOW = "and do what each step prints under `Next`"
_SAMPLES = f"Read the voice to match, never its facts: `{_GATE} show samples --near INPUT`."
_NO_REVIEW = "Tell the user meaning is unchecked."
_CITATION = re.compile(r"(?<![A-Za-z0-9])[A-Z][A-Z0-9]*-[0-9]+")


def protocol(contract: Contract, role: Role, tier: Tier) -> str:
    dose = Dose.of(contract, role, tier)
    steps = _review_steps(role, dose) if role.mode else _plain_steps(dose)
    if contract.samples and role.mode != "check":
        steps = chain([_SAMPLES], steps)
    return "\n".join([_PREAMBLE, "", *(f"{n}. {step}" for n, step in enumerate(steps, 1))])


def with_gate(text: str, gate: str) -> str:
    """Generated text for a reader outside any skill, to whom the gate has another path."""
    return text.removeprefix(_WHERE).replace(_GATE, f"python3 {gate}")


def must_grow(contract: Contract, role: Role, cheap: Tier, dear: Tier) -> bool:
    """Whether a role's `SKILL.md` must be no shorter at `dear` than at `cheap`.

    Not if the added passes have no card to apply, or a round is dropped: only padding could then
    make up for a longer name.
    """
    less, more = Dose.of(contract, role, cheap), Dose.of(contract, role, dear)
    return more.falsify >= less.falsify if more.cards else dear.passes <= cheap.passes


def _review_steps(role: Role, dose: Dose) -> Iterator[str]:
    if dose.writes:
        given = "DRAFT --original INPUT" if role.mode == "write" else "DRAFT --context INPUT"
        yield "Save each input unchanged, pasted text too. Draft in another file."
    else:
        given = "FILE [--original FILE] [--context SOURCE]"
        yield "Never change the input; save pasted text to a file."
    each = " (one `--context` an input)" if role.mode == "compose" else ""
    yield (
        f"Run `{_GATE} review start {given} --model YOUR_MODEL --short`{each}, {_FOLLOW}. "
        "If lost: `review status --run DIR --short`."
    )
    if dose.passes:
        falsify = " A last round tries to disprove each confirmed finding." if dose.falsify else ""
        yield (
            f"{dose.promise}{falsify} Give a fresh agent each brief's path and nothing else. "
            "Submit their answers, with `--self` if you wrote them: "
            f"`{_GATE} review submit --run DIR --short`."
        )
    else:
        yield f"{dose.promise}. {_NO_REVIEW}"
    yield "Put each question to the user; never rule for them."
    if dose.writes:
        yield f"Change the draft only with `repair`. `review finish` delivers `{role.output}`."
    else:
        yield (
            '`review finish` delivers `report.md`. Repair only if asked: write `[{"old": "...", '
            f'"new": "..."}}]` and run `{_GATE} repair EDITS.json --run DIR --out COPY`.'
        )


def _plain_steps(dose: Dose) -> Iterator[str]:
    yield f"Save your text and run `{_GATE} check FILE`. Mend each error, and rerun."
    yield "Put each `ask` finding to the user; never rule for them."
    if dose.passes:
        start = f"{_GATE} review start FILE --short"
        yield f"For what no rule can see, run `{start}`, {_FOLLOW}. {dose.promise}"
    else:
        yield f"{dose.promise}. {_NO_REVIEW}"


class LedgerTable:
    """The rows that a role sees, as Markdown. Each is formatted once for all packages."""

    def __init__(self, contract: Contract) -> None:
        self._contract = contract
        self._lines = [table_row(row) for row in contract.judgments]

    def render(self, role: str, *, passes: int) -> str:
        lines = self._lines if passes else self._lines_without_cards
        rows = zip(self._contract.judgments, lines, strict=True)
        has_cards = any(card.applies_to(role) for card in self._contract.cards)
        cards = " Reviewers apply the cards." if passes else " Cards are off."
        head = TABLE_HEAD.format(cards=cards if has_cards else "")
        return "\n".join([head, *(line for row, line in rows if row.applies_to(role))])

    @cached_property
    def _lines_without_cards(self) -> list[str]:
        off = {card.id: "off" for card in self._contract.cards}
        return [_CITATION.sub(lambda m: off.get(m[0], m[0]), line) for line in self._lines]

"""What `protocol()` renders: a role's steps at a tier's dose.

Every use of a skill pays for these words, so they only get a model started. From there on, each
step of the run says what to do next.
"""

from collections.abc import Iterator
from itertools import takewhile

from ledger.engine.base.contract import Contract, Role, Tier
from ledger.engine.base.installation import GATE
from ledger.engine.review.dose import Dose

_GATE = f"python3 {GATE}"
_PREAMBLE = (
    "`scripts/` is in this skill's folder. Exit 1 means rejected or not passed. "
    "Exit 3 means no verdict: say so, never pass it."
)
_OPTIONS = "[--model YOUR_MODEL_ID] [--run DIR]"
_BLIND = "so this tier cannot see meaning, or wording that no rule lists: tell the user."
_FALSIFY = "A last round tries to disprove each confirmed finding."
_NO_FALSIFY = "Unlike a cheaper tier, this one does not try to disprove its findings."


def protocol(contract: Contract, role: Role, tier: Tier) -> str:
    dose = Dose.of(contract, role, tier)
    steps = (
        _review_steps(role, dose, _last_round(contract, role, tier))
        if role.mode
        else _plain_steps(dose)
    )
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    return f"{_PREAMBLE}\n\n{numbered}{'' if dose.cards else _unspent(tier)}"


def _unspent(tier: Tier) -> str:
    """Why a dearer tier does no more than the cheapest. It also keeps that tier's text longer."""
    if tier.passes == 0:
        return ""
    allowed = "a review by each lens"
    if tier.passes > 1:
        allowed += f", repeated for up to {tier.passes} rounds while it confirms something new"
    return f"\n\nThis tier allows {allowed}, but no card applies to this role, so none is made."


def _review_steps(role: Role, dose: Dose, last_round: str) -> Iterator[str]:
    yield from _opening(role)
    yield (
        "Each step prints `next` and `command`: follow them. "
        f"If lost, run `{_GATE} review status --run DIR`."
    )
    yield _reviewing(dose, last_round)
    if dose.writes:
        yield (
            'Change the draft only by edits, `[{"old": "...", "new": "..."}]`: '
            f"`{_GATE} repair EDITS.json --run DIR`."
        )
    yield (
        "Put each `question` to the user, and never rule for them: "
        f"`{_GATE} review decide ID uphold|dismiss --run DIR`."
    )
    delivered = f"`{role.output}` alone" if dose.writes else "`report.md` and `findings.json`"
    blocked = "nobody can answer or you cannot repair" if dose.writes else "nobody can answer"
    yield (
        f"`{_GATE} review finish --run DIR --out OUT` delivers {delivered}. "
        f"If {blocked}, add `--unresolved`; report it as not passed, with the open questions."
    )
    if not dose.writes:
        yield (
            "Repair only if the user then gives leave: "
            f"`{_GATE} repair EDITS.json --file FILE --out COPY`."
        )


def _opening(role: Role) -> Iterator[str]:
    start = f"{_GATE} review start"
    if role.mode == "check":
        yield (
            f"Never change the input; save pasted text to a file. Run `{start} FILE "
            f"{_OPTIONS}`, with `--original FILE` if it is a rewrite, "
            "and `--context FILE` for each source."
        )
    elif role.mode == "write":
        yield "Save the input unchanged, pasted text too. Write your draft to another file."
        yield f"Run `{start} DRAFT --original INPUT {_OPTIONS}`."
    else:
        yield "Save what you were given, pasted text too. Write your draft to another file."
        yield f"Run `{start} DRAFT --context FILE {_OPTIONS}`, one `--context` a file."


def _last_round(contract: Contract, role: Role, tier: Tier) -> str:
    if Dose.of(contract, role, tier).falsify:
        return _FALSIFY
    # Silence here would make the dearer tier's text the shorter one.
    cheaper = takewhile(lambda other: other != tier, contract.tiers)
    return _NO_FALSIFY if any(Dose.of(contract, role, t).falsify for t in cheaper) else ""


def _reviewing(dose: Dose, last_round: str) -> str:
    if dose.passes == 0:
        return f"{dose.promise}, {_BLIND}"
    briefing = (
        "Give each brief's path, and nothing else, to a fresh agent. Submit its answer: "
        f"`{_GATE} review submit ANSWER.json --run DIR`. If you have to answer one, add `--self`."
    )
    return " ".join(filter(None, [dose.promise, last_round, briefing]))


def _plain_steps(dose: Dose) -> Iterator[str]:
    yield f"Save your text to a file and run `{_GATE} check FILE`. Mend each error, and rerun."
    yield "Put each `ask` finding to the user, and never rule for them."
    if dose.passes == 0:
        yield f"{dose.promise}, {_BLIND}"
    else:
        yield (
            f"For a report on what no rule can see, run `{_GATE} review start FILE`, "
            f"and follow the `next` and `command` that each step prints. {dose.promise}"
        )

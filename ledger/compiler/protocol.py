"""What `protocol()` renders: a role's steps at a tier's dose.

Every use of a skill pays for these words, so they only get a model started. From there on, each
step of the run says what to do next.
"""

from collections.abc import Iterator

from ledger.engine.base.contract import Contract, Role, Tier
from ledger.engine.base.installation import GATE
from ledger.engine.review.dose import Dose

_GATE = f"python3 {GATE}"
_PREAMBLE = (
    "`scripts/` is in this skill's folder. "
    "Exit 1: rejected or not passed. Exit 3: no verdict; say so."
)
_FOLLOW = "follow each step's `next` and `command`"
_NO_REVIEW = "Tell the user meaning is unchecked."


def protocol(contract: Contract, role: Role, tier: Tier) -> str:
    dose = Dose.of(contract, role, tier)
    steps = _review_steps(role, dose) if role.mode else _plain_steps(dose)
    return "\n".join([_PREAMBLE, "", *(f"{n}. {step}" for n, step in enumerate(steps, 1))])


def must_grow(contract: Contract, role: Role, cheap: Tier, dear: Tier) -> bool:
    """Whether a role's `SKILL.md` must be no shorter at `dear` than at `cheap`.

    Not if the added passes have no card to apply, or a round is dropped: only padding could then
    make up for a longer name.
    """
    less, more = Dose.of(contract, role, cheap), Dose.of(contract, role, dear)
    return more.falsify >= less.falsify if more.cards else dear.passes <= cheap.passes


def _review_steps(role: Role, dose: Dose) -> Iterator[str]:
    start, options = f"{_GATE} review start", "[--model YOUR_MODEL_ID]"
    if dose.writes:
        given = "--original INPUT" if role.mode == "write" else "--context INPUT"
        yield "Save each input unchanged, pasted text too. Draft in another file."
        opening = f"Run `{start} DRAFT {given} {options}`"
        opening += "" if role.mode == "write" else ", one `--context` an input"
    else:
        yield "Never change the input; save pasted text to a file."
        opening = f"Run `{start} FILE [--original FILE] [--context SOURCE] {options}`"
    yield f"{opening}, and {_FOLLOW}. If lost: `{_GATE} review status --run DIR`."
    if dose.passes:
        falsify = " A last round tries to disprove each confirmed finding." if dose.falsify else ""
        yield (
            f"{dose.promise}{falsify} Give a fresh agent each brief's path and nothing else. "
            "Submit its answer, with `--self` if you wrote it: "
            f"`{_GATE} review submit ANSWER.json --run DIR`."
        )
    else:
        yield f"{dose.promise}. {_NO_REVIEW}"
    if dose.writes:
        yield f"Change the draft only with `{_GATE} repair EDITS.json --run DIR`."
    yield "Put each `question` to the user; never rule for them."
    delivered = f"`{role.output}` alone" if dose.writes else "`report.md` and `findings.json`"
    yield (
        f"`{_GATE} review finish --run DIR --out OUT` delivers {delivered}. "
        "If stuck, add `--unresolved` and report it as not passed."
    )
    if not dose.writes:
        yield (
            'Repair only if asked, by edits, `[{"old": "...", "new": "..."}]`: '
            f"`{_GATE} repair EDITS.json --file FILE --out COPY`."
        )


def _plain_steps(dose: Dose) -> Iterator[str]:
    yield f"Save your text and run `{_GATE} check FILE`. Mend each error, and rerun."
    yield "Put each `ask` finding to the user; never rule for them."
    if dose.passes:
        start = f"{_GATE} review start FILE"
        yield f"For what no rule can see, run `{start}`, and {_FOLLOW}. {dose.promise}"
    else:
        yield f"{dose.promise}. {_NO_REVIEW}"

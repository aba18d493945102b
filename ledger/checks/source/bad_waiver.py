from collections.abc import Collection, Iterator

from ledger.checks.registry import check
from ledger.checks.source.faults import FAULT_IDS
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.findings import Finding
from ledger.model.prose import Waiver


@check("error")
def bad_waiver() -> Iterator[Finding]:
    """A waiver gives no reason, names no check, or has nothing to waive.

    A reason lets the next reader judge whether the exception still holds. A waiver that outlives
    its finding would hide the next fault on that line. A bad waiver waives nothing.
    """
    # Waivers are judged after every other check has run, by the functions below.
    yield from ()


def malformed(waiver: Waiver, checks: Collection[str]) -> Finding | None:
    at, id = waiver.span, waiver.check
    if not id:
        return Finding(at, "this waiver names no check", "write `ledger: ignore[CHECK] reason`")
    if id not in checks:
        meant = nearest(id, checks)
        help = did_you_mean(meant, "copy the id from the finding")
        return Finding(at, f"there is no check `{id}`", help, meant)
    if id in FAULT_IDS or id == bad_waiver.id:
        return Finding(at, f"`{id}` cannot be waived", "mend the fault, and delete the comment")
    if not waiver.reason:
        return Finding(at, "this waiver gives no reason", "say why, after the `]`")
    return None


def idle(waiver: Waiver) -> Finding:
    return Finding(
        waiver.span,
        f"there is no `{waiver.check}` here to waive",
        help="delete the comment, or move it onto or right above the finding's line",
    )

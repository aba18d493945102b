"""Running a package's rules for a review, where a check that gives no verdict stops the step."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..base.contract import Rule
from ..base.errors import Refusal
from ..base.installation import Installation
from ..base.spans import SourceText
from .gates import entries_of, guards, reject_any
from .run import Entry

MOST_FINDINGS = 20_000


class RuleFindings(NamedTuple):
    entries: list[Entry]
    unchecked: list[str]


def check(
    installation: Installation,
    draft: SourceText,
    original: SourceText | None,
    context: tuple[SourceText, ...],
    rules: Sequence[Rule] | None = None,
) -> RuleFindings:
    rules = installation.contract.rules if rules is None else rules
    if not rules:
        return RuleFindings([], [])
    from ..run.batch import check_texts
    from ..run.jobs import Job

    if original and original.path == draft.path:
        # A finding tells which text it is in by its path alone.
        folder, name = posixpath.split(original.path)
        original = replace(original, path=posixpath.join(folder, ".", name))
    job = Job(draft, original, context)
    [verdict] = check_texts(rules, [job], role=installation.role.name, scripts=installation.scripts)
    if verdict.refusals:
        message = "\n".join(["the rules gave no verdict:", *verdict.refusals])
        raise Refusal(message, "nothing was changed; tell the user that the text is not checked")
    if len(verdict.findings) > MOST_FINDINGS:
        message = f"{draft.path} has more findings than a review's limit of {MOST_FINDINGS:,}"
        raise Refusal(message, "split it, or mend it with `check` first")
    return RuleFindings(entries_of(verdict, draft, original), list(verdict.unchecked))


def hold_to_facts(
    installation: Installation,
    revised: SourceText,
    before: SourceText,
    context: tuple[SourceText, ...],
) -> None:
    """Where there is no original, reject a repair that adds a fact or loses an image."""
    found = check(installation, revised, before, context, guards(installation.contract.rules))
    reject_any(entry for entry in found.entries if entry.level in ("error", "warning"))

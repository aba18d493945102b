"""Running a package's rules for a review, where a check that gives no verdict stops the step."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace

from ..base.contract import Installation, Rule
from ..base.errors import Refusal
from ..base.findings import Finding
from ..base.spans import SourceText
from ..rules.kinds import kind_of
from .run import Entry
from .tracking import reject_any

MOST_FINDINGS = 20_000


def run_rules(
    installation: Installation,
    draft: SourceText,
    original: SourceText | None,
    context: tuple[SourceText, ...],
    rules: Sequence[Rule] | None = None,
) -> tuple[list[Entry], list[str]]:
    """What the rules found, and the ids of those that could not run."""
    rules = installation.contract.rules if rules is None else rules
    if not rules:
        return [], []
    from ..run.batch import Job, check_texts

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
    return [_entry(found, draft, original) for found in verdict.findings], list(verdict.unchecked)


def hold_to_facts(
    installation: Installation,
    revised: SourceText,
    before: SourceText,
    context: tuple[SourceText, ...],
) -> None:
    """Where there is no original, reject a repair that adds a fact or loses an image."""
    guards = (kind_of(rule).guard() for rule in installation.contract.rules)
    rules = [replace(guard, roles=()) for guard in guards if guard]
    found, _ = run_rules(installation, revised, before, context, rules)
    reject_any(entry for entry in found if entry.level in ("error", "warning"))


def _entry(finding: Finding, draft: SourceText, original: SourceText | None) -> Entry:
    source = original if original and finding.span.path != draft.path else draft
    return Entry(
        rule=finding.id,
        card=None,
        level=finding.level,
        message=finding.message,
        text=finding.span.text,
        places=[source.extent(finding.span)],
        in_original=source is not draft,
        fix=finding.help,
        replacement=finding.replacement,
        axis=finding.axis,
    )

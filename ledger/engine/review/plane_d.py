"""Running a package's rules for a review, where a check that gives no verdict stops the step."""

import posixpath
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..base.contract import Installation, Rule
from ..base.errors import Refusal
from ..base.findings import Finding
from ..base.spans import Extent, SourceText
from ..rules.caps import uncapped
from ..rules.files import applies_to_file, can_match_name
from ..rules.kinds import kind_of
from .edits import Revision
from .run import Entry, Run
from .tracking import reject_any
from .upheld import check_revision

MOST_FINDINGS = 20_000


def run_rules(
    installation: Installation,
    draft: SourceText,
    original: SourceText | None,
    context: tuple[SourceText, ...],
    rules: Sequence[Rule] | None = None,
) -> tuple[list[Entry], list[str]]:
    """What the rules found, and the ids of those that could not run."""
    rules = uncapped(installation.contract.rules if rules is None else rules)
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
    return [entry_of(found, draft, original) for found in verdict.findings], [*verdict.unchecked]


def rules_of_run(installation: Installation, run: Run) -> list[Rule]:
    """The rules, less the `files` of those that take in this run's text.

    That text has the name of the role's output, and lies beside the draft or the original.
    """
    contract, output = installation.contract, installation.role.output
    given = list(run.inputs)[: 2 if run.original and output else 1]
    delivered = [str(Path(path).parent / output) for path in given] if output else given
    outputs = [role.output for role in contract.roles if role.output]

    def takes_in(rule: Rule) -> bool:
        # A rule for files that no role delivers can only mean the files that are handed in.
        fits = any(can_match_name(glob, name) for glob in rule.files for name in outputs)
        return any(applies_to_file(rule.files, path) for path in (delivered if fits else given))

    return [replace(rule, files=()) if takes_in(rule) else rule for rule in contract.rules]


def hold_to_facts(
    installation: Installation,
    revision: Revision,
    before: SourceText,
    context: tuple[SourceText, ...],
    upheld: Sequence[Extent] = (),
) -> None:
    """Where there is no original, reject a repair that adds a fact or loses an image."""
    guards = (kind_of(rule).guard() for rule in installation.contract.rules)
    rules = [replace(guard, roles=()) for guard in guards if guard]

    def check(text: SourceText) -> list[Entry]:
        return run_rules(installation, text, before, context, rules)[0]

    found = check_revision(check, rules, before, revision, upheld)
    reject_any(entry for entry in found if entry.level in ("error", "warning"))


def entry_of(finding: Finding, draft: SourceText, original: SourceText | None) -> Entry:
    source = original if original and finding.span.path != draft.path else draft
    # One question may be about several places, and a ruling on it reaches them all.
    others = [other.span for other in finding.related] if finding.level == "ask" else []
    return Entry(
        rule=finding.id,
        card=None,
        level=finding.level,
        message=finding.message,
        text=finding.span.text,
        places=[
            source.extent(span)
            for span in (finding.span, *others)
            if span.path == finding.span.path
        ],
        in_original=source is not draft,
        fix=finding.help,
        replacement=finding.replacement,
        axis=finding.axis,
        detail=finding.detail,
    )

"""Holding rules to their own examples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..base.contract import Example, Needs, Rule
from ..base.findings import Verdict
from ..base.spans import SourceText
from ..rules.kinds import kind_of
from ..rules.kinds.action import Action
from ..rules.kinds.command import FolderText
from .batch import Job, check_texts

Side = Literal["bad", "good"]


@dataclass(frozen=True)
class Mismatch:
    """An example that its rule disagrees with."""

    rule: str
    side: Side
    index: int
    why: str


def mismatches(
    rules: Iterable[Rule], *, scripts: Path | None = None, run_commands: bool = False
) -> list[Mismatch]:
    """Each bad example that its rule misses, and each good one that it fires on."""
    rules = tuple(rules)
    tried = [rule for rule in rules if run_commands or not kind_of(rule).runs_program]
    cases = [(rule, *case) for rule in tried for case in _examples(rule)]
    verdicts = _verdicts(rules, [(rule, example) for rule, _, _, example in cases], scripts)
    return [
        Mismatch(rule.id, side, index, why)
        for (rule, side, index, _), verdict in zip(cases, verdicts, strict=True)
        if (why := _why(rule, side, verdict))
    ]


def _verdicts(
    rules: Sequence[Rule], cases: Sequence[tuple[Rule, Example]], scripts: Path | None
) -> Iterator[Verdict]:
    """The verdict on each example. Texts go to a worker together, and steps are judged here."""
    kinds = {rule.id: kind_of(rule) for rule in rules}
    jobs = [_job(rule, example) for rule, example in cases if not kinds[rule.id].judges_steps]
    of_texts = iter(check_texts(rules, jobs, scripts=scripts) if jobs else [])
    for rule, example in cases:
        kind = kinds[rule.id]
        yield kind.verdict_on(example.steps) if isinstance(kind, Action) else next(of_texts)


def _examples(rule: Rule) -> Iterator[tuple[Side, int, Example]]:
    yield from (("bad", index, example) for index, example in enumerate(rule.bad))
    yield from (("good", index, example) for index, example in enumerate(rule.good))


def _job(rule: Rule, example: Example) -> Job:
    original = None if example.original is None else SourceText("original.md", example.original)
    context = (original,) if original and Needs.CONTEXT in kind_of(rule).needs else ()
    draft = SourceText("example.md", example.text)
    if example.files:
        draft = FolderText(example.files[0][0], example.text, files=example.files)
    return Job(draft, original, context, only=rule.id)


def _why(rule: Rule, side: Side, verdict: Verdict) -> str | None:
    if verdict.refusals:
        return verdict.refusals[0]
    if verdict.unchecked:
        return f"`{rule.id}` needs an original, and this example has none"
    if side == "bad" and not verdict.findings:
        return f"`{rule.id}` does not fire on its bad example"
    if side == "bad" and rule.bad_level not in (None, level := verdict.findings[0].level):
        return f"`{rule.id}` reports its bad example as `{level}`, not as `{rule.bad_level}`"
    if side == "good" and verdict.findings and not kind_of(rule).classifier:
        return f"`{rule.id}` fires on its good example: {verdict.findings[0].message}"
    return None

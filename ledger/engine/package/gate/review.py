"""`gate.py review`: the steps of a run."""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ...base.contract import Installation
from ...base.errors import Rejection, UsageError
from ...base.wire import print_json
from ...review.result import Result
from ...review.run import Ruling
from ...review.short import render_result, render_step
from ...review.status import Status
from ...review.steps import Review, read_document

_RULINGS = "`F-1 F-2 dismiss F-3 uphold`"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")

    def step(name: str, summary: str) -> argparse.ArgumentParser:
        command = steps.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        where = "the run's folder" + (" (default: a new temporary one)" if name == "start" else "")
        command.add_argument(
            "--run", type=Path, required=name != "start", metavar="DIR", help=where
        )
        add_form(command)
        return command

    start = step("start", "begin a run on a writer's draft or a checker's input")
    start.add_argument("file", type=Path, metavar="FILE")
    start.add_argument("--original", type=Path, metavar="FILE", help="what it was rewritten from")
    add_context(start, "more for reviewers to read; a fact in it is not new")
    start.add_argument("--model", metavar="NAME", help="the model that is doing the work")

    submit = step("submit", "hand in reviewers' answers, all or none")
    written = "default: each awaited answer that is written"
    submit.add_argument("answers", nargs="*", type=Path, metavar="ANSWER.json", help=written)
    submit.add_argument(
        "--self", dest="by_self", action="store_true", help="no fresh agent wrote these answers"
    )

    decide = step("decide", "record a person's rulings, all or none")
    decide.add_argument("words", nargs="+", metavar="FINDING... RULING", help=f"as in {_RULINGS}")

    step("status", "say where the run stands, and what to do next")

    finish = step("finish", "deliver the work, and print the result")
    finish.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to deliver")
    finish.add_argument("--unresolved", action="store_true", help="deliver it as not passed")


def add_context(parser: argparse.ArgumentParser, help: str) -> None:
    add = parser.add_argument
    add("--context", type=Path, action="append", default=[], metavar="FILE", help=help)


def add_form(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--short", action="store_true", help="print only what is new and what is next, not JSON")
    add("--format", choices=["json"], type=str.lower, help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    folder = arguments.run or Path(tempfile.mkdtemp(prefix="ledger-review-"))
    review = Review(installation, folder)
    try:
        is_update = arguments.short and arguments.step in ("submit", "decide")
        before = review.status() if is_update else None
        outcome = _take_step(arguments, review)
    finally:
        if not arguments.run and not any(folder.iterdir()):
            folder.rmdir()
    if not arguments.short:
        print_json(outcome.to_json())
    elif isinstance(outcome, Result):
        print(render_result(outcome), end="")
    else:
        print(render_step(outcome, before, installation.gate.absolute()), end="")
    return 1 if isinstance(outcome, Result) and not outcome.ok else 0


def _take_step(arguments: argparse.Namespace, review: Review) -> Status | Result:
    match arguments.step:
        case "start":
            return review.start(
                arguments.file, arguments.original, arguments.context, arguments.model
            )
        case "submit":
            paths = arguments.answers or _written_answers(review.status())
            answers = {path: read_document(path).text for path in paths}
            return review.submit_all(answers, by_self=arguments.by_self)
        case "decide":
            return review.decide_all(_rulings(arguments.words))
        case "finish":
            return review.finish(arguments.out, unresolved=arguments.unresolved)
    return review.status()


def _written_answers(status: Status) -> list[Path]:
    awaited = [brief.answer_path for brief in status.briefs]
    if not awaited:
        raise Rejection("no brief awaits an answer", "`review status` says what to do")
    if not any(map(Path.exists, awaited)):
        raise UsageError("no answer is written yet", f"write {', '.join(map(str, awaited))}")
    return list(filter(Path.exists, awaited))


def _rulings(words: Sequence[str]) -> dict[str, Ruling]:
    """Each finding, with the first ruling that follows it."""
    rulings: dict[str, Ruling] = {}
    waiting: list[str] = []
    advice = f"follow the findings with the user's `uphold` or `dismiss`, as in {_RULINGS}"
    for word in " ".join(words).replace(",", " ").split():
        if word.lower() not in ("uphold", "dismiss"):
            waiting.append(word.upper())
            continue
        if not waiting:
            raise UsageError(f"`{word}` follows no finding", advice)
        ruling: Ruling = "uphold" if word.lower() == "uphold" else "dismiss"
        for finding in waiting:
            if rulings.setdefault(finding, ruling) != ruling:
                raise UsageError(f"{finding} is both upheld and dismissed")
        waiting = []
    if waiting or not rulings:
        raise UsageError(f"no ruling follows `{' '.join(waiting)}`", advice)
    return rulings

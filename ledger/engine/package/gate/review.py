"""`gate.py review`: the steps of a run."""

import argparse
import tempfile
from pathlib import Path

from ...base.contract import Installation
from ...base.wire import print_json
from ...review.result import Result
from ...review.status import Status
from ...review.steps import Review, read_document


def add_arguments(parser: argparse.ArgumentParser) -> None:
    steps = parser.add_subparsers(dest="step", required=True, metavar="STEP")

    def step(name: str, summary: str) -> argparse.ArgumentParser:
        command = steps.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        where = "the run's folder" + (" (default: a new temporary one)" if name == "start" else "")
        command.add_argument(
            "--run", type=Path, required=name != "start", metavar="DIR", help=where
        )
        command.add_argument("--format", choices=["json"], type=str.lower, help=argparse.SUPPRESS)
        return command

    start = step("start", "begin a run on a writer's draft or a checker's input")
    start.add_argument("file", type=Path, metavar="FILE")
    start.add_argument("--original", type=Path, metavar="FILE", help="what it was rewritten from")
    add_context(start, "more for reviewers to read; a fact in it is not new")
    start.add_argument("--model", metavar="NAME", help="the model that is doing the work")

    submit = step("submit", "hand in a reviewer's answer to a brief")
    submit.add_argument("answer", type=Path, metavar="ANSWER.json")
    submit.add_argument(
        "--self", dest="by_self", action="store_true", help="no fresh agent wrote this answer"
    )

    decide = step("decide", "record a person's ruling on a finding")
    decide.add_argument("finding", metavar="FINDING")
    decide.add_argument("ruling", choices=["uphold", "dismiss"], type=str.lower)

    step("status", "say where the run stands, and what to do next")

    finish = step("finish", "deliver the work, and print the result")
    finish.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to deliver")
    finish.add_argument("--unresolved", action="store_true", help="deliver it as not passed")


def add_context(parser: argparse.ArgumentParser, help: str) -> None:
    add = parser.add_argument
    add("--context", type=Path, action="append", default=[], metavar="FILE", help=help)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    folder = arguments.run or Path(tempfile.mkdtemp(prefix="ledger-review-"))
    try:
        outcome = _take_step(arguments, Review(installation, folder))
    finally:
        if not arguments.run and not any(folder.iterdir()):
            folder.rmdir()
    print_json(outcome.to_json())
    return 1 if isinstance(outcome, Result) and not outcome.ok else 0


def _take_step(arguments: argparse.Namespace, review: Review) -> Status | Result:
    match arguments.step:
        case "start":
            return review.start(
                arguments.file, arguments.original, arguments.context, arguments.model
            )
        case "submit":
            return review.submit(read_document(arguments.answer).text, by_self=arguments.by_self)
        case "decide":
            return review.decide(arguments.finding, arguments.ruling)
        case "finish":
            return review.finish(arguments.out, unresolved=arguments.unresolved)
    return review.status()

"""`gate.py repair`: apply anchored edits to a run's draft, or to a copy of a file."""

import argparse
from pathlib import Path

from ...base.contract import Installation
from ...base.errors import Rejection, UsageError
from ...base.spans import SourceText
from ...base.wire import print_json
from ...review import plane_d
from ...review.edits import apply_edits, parse_edits
from ...review.folder import deliver
from ...review.run import Entry
from ...review.short import render_step
from ...review.steps import Review, read_document
from ...review.tracking import recognise
from ...review.upheld import check_revision
from .review import add_context, add_form


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("edits", type=Path, metavar="EDITS.json", help='[{"old": ..., "new": ...}]')
    subject = parser.add_mutually_exclusive_group(required=True)
    subject.add_argument("--run", type=Path, metavar="DIR", help="repair this run's draft")
    subject.add_argument("--file", type=Path, metavar="FILE", help="repair a copy of this file")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a checker's copy to write")
    add_context(parser, "with --file: a text whose facts are not new, such as the file's original")
    add_form(parser)


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    is_checkers_copy = arguments.out and not installation.role.writes
    if arguments.run and (arguments.out or arguments.context) and not is_checkers_copy:
        raise UsageError("--out and --context go with --file", "`review finish` delivers a run")
    if arguments.file and not arguments.out:
        raise UsageError("--file needs --out, because edits are applied to a copy")
    edits = read_document(arguments.edits).text
    if arguments.out:
        _repair_copy(installation, edits, arguments)
    elif arguments.short:
        review = Review(installation, arguments.run)
        before = review.status()
        print(render_step(review.repair(edits), before, installation.gate.absolute()), end="")
    else:
        print_json(Review(installation, arguments.run).repair(edits).to_json())
    return 0


def _repair_copy(installation: Installation, edits: str, arguments: argparse.Namespace) -> None:
    if arguments.run:
        source, upheld = Review(installation, arguments.run).as_ruled()
    else:
        source, upheld = read_document(arguments.file), []
    out, rules = arguments.out.absolute(), installation.contract.rules
    context = tuple(map(read_document, arguments.context))
    revision = apply_edits(source, parse_edits(edits))
    try:
        plane_d.hold_to_facts(installation, revision, source, context, upheld)
    except Rejection as rejection:
        if arguments.run or installation.role.mode != "check":
            raise
        advice = "to cut what the user upheld, give `--run DIR` in place of `--file`"
        raise Rejection(rejection.message, f"{rejection.help}; {advice}") from None

    def check(text: SourceText) -> list[Entry]:
        return plane_d.run_rules(installation, text, None, context)[0]

    after = check_revision(check, rules, source, revision, upheld)
    recognise(check(source), after, revision, rules)
    deliver({out: revision.source.encode()})
    errors = sum(entry.is_fault for entry in after)
    changes = len(revision.changes)
    print_json({"format": 1, "out": str(out), "changes": changes, "errors_left": errors})

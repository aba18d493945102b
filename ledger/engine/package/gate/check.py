"""`gate.py check`: this role's rules, on documents."""

import argparse
from pathlib import Path

from ...base.files import read_text
from ...base.installation import Installation
from ...output.streaming import print_verdicts
from ...run.inspection import Inspection
from ...run.jobs import DEADLINE, Settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    add("--original", metavar="PATH", help="the file or folder that was rewritten")
    add("--context", metavar="FILE", action="append", default=[], help="its facts are not new")
    add("--exclude", metavar="GLOB", action="append", default=[], help="leave out what it matches")
    add("--fix", action="store_true", help="apply substitutions in place")
    add("--format", choices=["text", "json"], type=str.lower, default="text")
    add("--deadline", metavar="SECONDS", type=float, default=DEADLINE, help="for a rule on a file")


def run(arguments: argparse.Namespace, installation: Installation) -> int:
    settings = Settings(
        installation.role.name,
        installation.scripts,
        deadline=arguments.deadline,
        fix=arguments.fix,
        context=tuple(read_text(Path(path)) for path in arguments.context),
    )
    rules = installation.contract.rules
    inspection = Inspection(rules, arguments.paths, arguments.original, arguments.exclude, settings)
    return inspection.finish(print_verdicts(inspection.verdicts(), arguments.format))

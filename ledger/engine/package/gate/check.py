"""`gate.py check`: this role's rules, on documents."""

import argparse
from pathlib import Path

from ...base.contract import Installation
from ...base.files import read_text
from ...output.display import explained, print_verdicts
from ...run.batch import DEADLINE, Settings
from ...run.paths import batch_of, lacking_original, run_and_report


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
    batch = batch_of(rules, arguments.paths, settings, arguments.original, arguments.exclude)
    why = lacking_original(rules, arguments.original) if arguments.format == "text" else {}
    return run_and_report(
        batch, lambda found: print_verdicts((explained(v, why) for v in found), arguments.format)
    )

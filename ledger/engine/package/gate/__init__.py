"""The commands of a package's `gate.py`: one module each, with `add_arguments` and `run`."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from ...base.contract import Installation
from ...base.errors import exit_code_of

COMMANDS = {
    "check": "run the rules on documents",
    "show": "print a judgment, rule, card or guide; alone, list them",
    "review": "review a text step by step, as thoroughly as this tier allows",
    "repair": "replace exact passages of a text, all or none",
    "verify": "prove that this package works as installed",
}


class _Once(argparse.Action):
    """Stores an argument's value, and lets no second one replace it unseen."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        if vars(namespace).setdefault("_given", {}).setdefault(self.dest, values) != values:
            if self.dest in ("original", "file"):
                parser.error(f"{option_string} takes one value, and was given more")
            warning = f"warning: {option_string} is given more than once, and only the last counts"
            print(warning, file=sys.stderr)
        setattr(namespace, self.dest, values)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.register("action", None, _Once)


def main(argv: Sequence[str], package: Path, home: Path) -> int:
    """Run a command, and return its exit code. Older shells rely on this signature."""
    parser = _Parser(prog="gate.py", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Packages ship no bytecode, so a module that is not needed is not worth compiling.
        if name in argv[:1]:
            module = import_module(f".{name}", __name__)
            module.add_arguments(command)
            command.set_defaults(handler=module.run)
    # Only listed here: the importer starts it, since this module is too slow to load for each step.
    commands.add_parser("hook", help="answer one event from an agent's host, on standard input")
    arguments = parser.parse_args(argv)
    return exit_code_of(lambda: arguments.handler(arguments, Installation.open(package, home)))

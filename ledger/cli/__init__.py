"""Arguments, printing and exit codes. A command returns its exit code, or None for 0."""

import gc
import sys

import click

from ledger import __version__
from ledger.cli.lazy import LazyGroup
from ledger.engine.base.errors import exit_code_of


@click.group(
    "ledger",
    cls=LazyGroup,
    package=__name__,
    summaries={
        "init": "Write a starter family.",
        "lint": "Check a source, or any folder of skills.",
        "build": "Compile a source into packages.",
        "verify": "Run the assertions of built or installed packages.",
        "install": "Build, verify and put packages in place.",
        "uninstall": "Remove the packages that install wrote.",
        "check": "Run a family's rules on documents.",
        "explain": "Say who decides a judgment, rule, card or check.",
        "map": "Draw the whole ledger as one HTML page.",
        "adopt": "Turn hand-written skills into a source.",
        "import": "Convert another tool's rules.",
        "fingerprint": "Find what marks a machine's writing.",
        "eval": "Calibrate, compare, sweep triggers, mutate.",
    },
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="ledger")
def command() -> None:
    """A linter and single-source compiler for the skills that AI agents load."""


def run(arguments: list[str]) -> int:
    def invoke() -> int:
        try:
            return command.main(arguments, standalone_mode=False) or 0
        except click.ClickException as error:
            error.show()
            return error.exit_code
        except click.Abort:
            return 130

    return exit_code_of(invoke)


def main() -> None:
    # We build large trees and few cycles, so frequent collections would find nothing.
    gc.set_threshold(50_000)
    sys.exit(run(sys.argv[1:]))

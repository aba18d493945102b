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
        "init": "Write a starter source for a family of skills.",
        "lint": "Check any folder of skills, or a source.",
        "build": "Compile a source into skills.",
        "verify": "Test that built or installed skills are intact and work.",
        "install": "Build, verify and put skills in place.",
        "uninstall": "Remove the skills that install wrote.",
        "check": "Run your writing rules on documents.",
        "review": "Have a model review documents or changes by your cards.",
        "rewrite": "Have a model rewrite documents, behind your gates.",
        "lsp": "Show findings in an editor, as a language server.",
        "audit": "Show which rules agents broke, from their transcripts.",
        "learn": "Propose changes to a source, from reviews and audits.",
        "explain": "Explain a check, or a rule, card, judgment or block of a source.",
        "map": "Draw who decides what in a source, as one HTML page.",
        "adopt": "Turn hand-written skills into a source.",
        "import": "Convert another tool's rules.",
        "fingerprint": "Find what marks a machine's writing.",
        "eval": "Measure reviewers, skills, descriptions and rules.",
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
    code = run(sys.argv[1:])
    # Nor would the collections that Python makes as it shuts down.
    gc.freeze()
    sys.exit(code)

"""Arguments, printing and exit codes. A command returns its exit code, or None for 0."""

import gc
import sys

import click

from ledger import __version__
from ledger.cli.lazy import LazyGroup
from ledger.engine.base.errors import exit_code_of
from ledger.resources import main_family


@click.group(
    "ledger",
    cls=LazyGroup,
    package=__name__,
    sections={
        "Lint what you have (try: ledger lint)": {
            "lint": "Find faults in skills, AGENTS.md, hooks and plugins.",
            "explain": "Explain an id that a finding names.",
            "lsp": "Show findings in an editor, as a language server.",
        },
        "Make your rules hold (try: ledger init)": {
            "init": "Write a starter source: one folder that skills are built from.",
            "adopt": "Turn hand-written skills into a source.",
            "build": "Compile a source into skills.",
            "verify": "Test that built or installed skills are intact and work.",
            "install": "Put skills in place, and with --hooks enforce their rules.",
            "uninstall": "Remove the skills and hooks that install wrote.",
            "audit": "Show which rules agents broke, from their transcripts.",
            "learn": "Propose changes to a source, from reviews and audits.",
            "eval": "Measure whether an edit helped, a skill loads or a rule works.",
            "map": "Draw who decides what in a source, as one HTML page.",
        },
        f"Check your docs (try: ledger check README.md --source {main_family()})": {
            "check": "Run writing rules on documents, with no model.",
            "review": "Also have a model judge what no rule can.",
            "rewrite": "Have a model rewrite documents, and check the result.",
            "import": "Convert Vale's rules and settings.",
            "fingerprint": "Find a model's habits of writing, and draft rules for them.",
        },
    },
    epilog="`ledger COMMAND --help` gives a command's options. Exit codes: 0 clean, 1 errors "
    "found, 2 wrong usage, 3 no verdict.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="ledger")
def command() -> None:
    """Lint the skills that AI agents load, make rules hold, and check docs."""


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

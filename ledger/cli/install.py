from pathlib import Path
from typing import Any

import click

from ledger.cli import options
from ledger.cli.destination import destination_options
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import print_json
from ledger.engine.output.display import print_refusals, print_verdict
from ledger.workspace.install import install


@click.command("install")
@options.source_argument
@options.force_option
@options.layout_option
@options.target_option
@options.format_option
@destination_options
def command(source: Path, folder: Path, form: str, **choices: Any) -> int:
    """Build SOURCE (default: source), verify it, and only then put its skills in place."""
    result = install(source, folder, **choices)
    print_refusals(result.build.verdict)
    if form == "json":
        print_json(result.to_json())
        return result.exit_code
    if result.build.verdict.findings:
        print_verdict(result.build.verdict)
    if result.verification.assertions:
        print(result.verification.render())
    shown = printable(folder.as_posix())
    if result.exit_code:
        print(f"Nothing was installed, and {shown} is as it was.")
    else:
        print(f"Installed {counted(len(result.build.packages), 'package')} in {shown}.")
    return result.exit_code

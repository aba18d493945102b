"""`ledger verify`: run the assertions of built or installed skills."""

from pathlib import Path

import click

from ledger.cli import options
from ledger.engine.base.wire import show
from ledger.workspace.installing.hook_proofs import with_hooks
from ledger.workspace.installing.verify import verify


@click.command("verify")
@click.argument("folder", metavar="[DIR]", type=options.PATH, default="build")
@click.option("-v", "--verbose", is_flag=True, help="Say what each assertion proves.")
@options.format_option
def command(folder: Path, verbose: bool, form: str) -> int:
    """Test that each skill in DIR (default: build) is unchanged, and that its checks work."""
    verification = with_hooks(verify(folder), folder)
    show(form, verification.to_json(), verification.render(verbose=verbose))
    return verification.exit_code

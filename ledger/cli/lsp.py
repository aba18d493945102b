"""`ledger lsp`: the language server."""

from importlib.util import find_spec

import click

from ledger.engine.base.errors import UsageError


@click.command("lsp")
# Some editors' clients add this flag whatever the server.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Show findings in an editor, over the Language Server Protocol.

    An editor starts this command, and talks to it on standard input and output.
    """
    if not find_spec("pygls"):
        help = "install it with `pip install 'judgment-ledger[lsp]'`"
        raise UsageError("the language server needs the package pygls", help)
    from ledger.lsp.server import serve

    serve()

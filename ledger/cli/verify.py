"""`ledger verify`: run the assertions of built or installed skills."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from ledger.cli import options
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.terminal import printable
from ledger.engine.base.wire import show
from ledger.workspace.config import find_config
from ledger.workspace.contract import open_family
from ledger.workspace.installing.hook_proofs import with_hooks
from ledger.workspace.installing.packages import SKILL_FOLDERS
from ledger.workspace.installing.sites import HOOK_HOSTS, Site
from ledger.workspace.installing.verify import has_packages, merged, verify
from ledger.workspace.project import out_of

_BUILD = Path("build")


@click.command("verify")
@click.argument("folder", metavar="[DIR]", type=options.PATH, required=False)
@click.option("-v", "--verbose", is_flag=True, help="Say what each assertion proves.")
@options.format_option
def command(folder: Path | None, verbose: bool, form: str) -> int:
    """Test that each skill in DIR is unchanged, and that its checks work.

    DIR defaults to build, or without one, to all that was built or installed in this project.
    """
    folders = [folder] if folder else [_BUILD] if has_packages(_BUILD) else _elsewhere()
    verification = merged([with_hooks(verify(each), each) for each in folders])
    show(form, verification.to_json(), verification.render(verbose=verbose))
    return verification.exit_code


def _elsewhere() -> list[Path]:
    """The source's output and the hosts' folders, where they hold packages of ours."""
    places = []
    with suppress(LedgerError):  # What is installed can be verified while the source is broken.
        if source := find_config().existing_source:
            places.append(out_of(open_family(source), source))
    places += [Path(folders.project) for folders in SKILL_FOLDERS.values()]
    places += [Site.of(agent, user=False).lone for agent in HOOK_HOSTS]
    found = list({place.resolve(): place for place in places if has_packages(place)}.values())
    for folder in found:
        print(f"Verifying {printable(folder.as_posix())}.", file=sys.stderr)
    return found or [_BUILD]

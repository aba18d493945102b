"""`ledger uninstall`: remove what `install` wrote."""

from pathlib import Path

import click

from ledger.cli import options
from ledger.cli.dropped import warn_unused
from ledger.cli.install import Destination, destination_options, is_source_meant
from ledger.engine.base.terminal import counted, printable
from ledger.engine.base.wire import show
from ledger.workspace.contract import open_family
from ledger.workspace.installing.enforcing import lone_name, uninstall_family
from ledger.workspace.installing.sites import Site
from ledger.workspace.output.manifest import Manifest


@click.command("uninstall")
@options.source_argument
@click.option("--family", metavar="NAME", help="The family to remove, if its source is gone.")
@options.rules_option("A file of rules whose hooks to remove. It need not exist.")
@click.option("--hooks", is_flag=True, help="Remove only the hooks, and leave the skills.")
@options.force_option
@options.format_option
@destination_options
def command(
    source: Path,
    where: Destination,
    family: str | None,
    rules_files: tuple[Path, ...],
    hooks: bool,
    force: bool,
    form: str,
) -> int:
    """Remove the files and hooks that `install` wrote for SOURCE (default: source), no others."""
    folders = {lone_name(file): where.site("--rules").lone for file in rules_files}
    if family:
        warn_unused("source", reason="beside --family")
    if family or is_source_meant(rules_files):
        family = family or open_family(source).name
        site = Site.around(where.folder)
        is_lone = site and (site.lone / Manifest(family).name).exists()
        folders[family] = site.lone if site and is_lone else where.folder
    removed, lines, unhooked = [], [], []
    for name, folder in folders.items():
        packages, site = uninstall_family(name, folder, only_hooks=hooks, force=force)
        removed += packages
        if packages or not site:
            count = counted(len(packages), "package")
            lines.append(f"Removed {count} of {name} from {folder.as_posix()}.")
        if site:
            unhooked.append({"family": name, "settings": site.path.as_posix()})
            lines.append(f"Took the hooks of {name} out of {site.path.as_posix()}.")
    result = {"format": 1, "ok": True, "removed": removed}
    show(form, result | ({"hooks": unhooked} if unhooked else {}), *map(printable, lines))
    return 0

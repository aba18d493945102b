"""Reading a source folder, and those that it includes, into memory."""

import os
import re
import stat
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from ledger import resources
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.errors import LedgerError, Refusal, UsageError
from ledger.engine.base.files import read_bytes, read_text, require_readable
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.engine.base.walker import MAX_DEPTH, Visit, real_path, walk
from ledger.engine.package.launcher import LITTER
from ledger.loader.yaml import read_yaml
from ledger.model.files import PLUGIN_PARTS, SHARED_FOLDERS, File, Source
from ledger.model.places import Ref

MAX_FILES = 100_000
MAX_BYTES = 1024 * 2**20

_SHARED_FILES = ("rules.yaml", "voice.md", "ledger.yaml")
_NOT_SOURCE = re.compile(r"\..*|node_modules|venv|build", re.DOTALL)


def read_file(path: Path) -> File:
    return File(path.as_posix(), read_bytes(path), bool(path.stat().st_mode & stat.S_IXUSR))


def is_bundled(path: Path) -> bool:
    """Whether a path is the name of a bundled family, and of no folder."""
    return path.as_posix() in resources.families() and not path.is_dir()


def bundled_or(path: Path) -> Path:
    """The folder of the bundled family that a path names, or else the path."""
    return resources.families()[path.name] if is_bundled(path) else path


def find_source(path: Path) -> Path:
    """The source folder that a path stands for. Raises `UsageError` if there is none."""
    path = bundled_or(path)
    if path.name == "family.yaml" and path.is_file():
        return path.parent
    if not path.is_dir():
        cause = "it is not a folder" if path.exists() else "there is no such folder"
        bundled = ", ".join(resources.families())
        help = f"name a source folder or a bundled one ({bundled}), or start one with `ledger init`"
        help = did_you_mean(nearest(path.as_posix(), resources.families())) or help
        raise UsageError(f"cannot read the source {path.as_posix()}: {cause}", help)
    if not (path / "family.yaml").exists() and (path / "source").is_dir():
        return path / "source"
    return path


def read_source(root: Path) -> Source:
    """A source and all that it includes. Only an unreadable `root` raises; the rest are faults."""
    require_readable(root)
    folders: dict[Path, tuple[Path, list[Finding]]] = {}
    _follow_includes(root, (), folders)
    own, *included = (
        _read_folder(folder, faults, allowed=folders, whole=folder is root)
        for folder, faults in folders.values()
    )
    return replace(own, included=tuple(included))


def _follow_includes(
    folder: Path, above: tuple[Path, ...], found: dict[Path, tuple[Path, list[Finding]]]
) -> None:
    real = real_path(folder)
    if real in found:
        return
    found[real] = (folder, faults := [])
    for ref in _includes(folder):
        target = _locate(folder, ref.id)
        if cause := _why_not(target, ref.id, (*above, real)):
            message = f"cannot include `{ref.id}`: {cause}"
            help = "give the path from this source to a folder in the same repository"
            faults.append(Finding(ref.span, message, help, id="unreadable"))
        else:
            _follow_includes(target, (*above, real), found)


def _includes(folder: Path) -> Iterator[Ref]:
    """The folders that `family.yaml` includes. Its faults are left for the loader to report."""
    try:
        text = read_text(folder / "family.yaml", 2**23)
    except LedgerError:
        return
    settings = read_yaml(text, "family")
    for index, name in enumerate((settings.value or {}).get("include", ())):
        yield Ref(name, settings.place.at("include", index).span)


def _locate(folder: Path, name: str) -> Path:
    """The folder that an include names, from the source or else from its parent, or bundled."""
    places = [folder / name.replace("\0", ""), folder / ".." / name.replace("\0", "")]
    missing = resources.families().get(name, places[0])
    place = next((place for place in places if os.path.isdir(place)), missing)  # noqa: PTH112
    short = Path(os.path.normpath(place))
    return short if real_path(short) == real_path(place) else place


def _why_not(target: Path, name: str, chain: tuple[Path, ...]) -> str | None:
    real = real_path(target)
    repository = next((p for p in (chain[0], *chain[0].parents) if (p / ".git").exists()), None)
    if Path(name).is_absolute():
        return "an absolute path would differ on another machine"
    if repository and not real.is_relative_to(repository) and name not in resources.families():
        return "it is outside this repository"
    if not os.path.isdir(target):  # noqa: PTH112
        return "there is no such folder"
    if real in chain or len(chain) > MAX_DEPTH:
        return "the includes form a loop"
    if not any(os.path.lexists(target / part) for part in (*SHARED_FOLDERS, *_SHARED_FILES)):
        return "it has no blocks/, references/, scripts/, rules.yaml, voice.md or ledger.yaml"
    return None


def _read_folder(
    folder: Path, include_faults: list[Finding], *, allowed: Collection[Path], whole: bool
) -> Source:
    """One folder's files: all, or only what it shares. Links may lead into `allowed` alone."""

    def is_wanted(entry: Visit) -> bool:
        top = entry.name.partition("/")[0]
        is_shared = top in SHARED_FOLDERS or top in _SHARED_FILES
        is_source = top in PLUGIN_PARTS or not _NOT_SOURCE.fullmatch(top) if whole else is_shared
        return is_source and not LITTER.fullmatch(entry.path.name)

    files: dict[str, File] = {}
    faults = {Source.INCLUDE: tuple(include_faults)} if include_faults else {}
    source, size = Source(folder.as_posix(), files, faults=faults), 0
    for count, entry in enumerate(walk(folder, is_wanted, follow_links=True, vendored=True)):
        if count > MAX_FILES or size > MAX_BYTES:
            limit = f"{MAX_FILES:,} files and {MAX_BYTES // 2**20:,} MB"
            raise Refusal(f"{source.root} is over the limit of {limit}")
        try:
            _require_usable(entry, allowed)
            if not entry.is_folder:
                files[entry.name] = read_file(entry.path)
                size += len(files[entry.name].data)
        except LedgerError as error:
            at = Span(source.path_of(entry.name))
            faults[entry.name] = (Finding(at, error.message, error.help, id="unreadable"),)
            entry.children.clear()
    return replace(source, files=dict(sorted(files.items(), key=lambda item: item[0].split("/"))))


def _require_usable(entry: Visit, allowed: Collection[Path]) -> None:
    if not any(entry.real.is_relative_to(folder) for folder in allowed):
        help = "copy the file in, or name its folder under `include` in family.yaml"
        raise UsageError("this link leads outside the source", help)
    if entry.error:
        raise UsageError(entry.error)
    if entry.is_folder and entry.name in ("family.yaml", "tiers.yaml", *_SHARED_FILES):
        raise UsageError("this is a folder, and should be a file")

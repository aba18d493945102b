"""Reading a source folder, and those that it includes, into memory."""

import os
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from ledger.engine.base.errors import LedgerError, Refusal, UsageError
from ledger.engine.base.files import decode, read_bytes
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import Span
from ledger.loader.yaml import read_yaml
from ledger.model.files import File
from ledger.model.places import Ref
from ledger.model.source import SHARED_FOLDERS, Source

MAX_FILES = 100_000
MAX_BYTES = 1024 * 2**20
MAX_DEPTH = 64

_SHARED_FILES = ("rules.yaml", "voice.md", "ledger.yaml")
JUNK = re.compile(
    r"\.git|\.hg|\.svn|__pycache__|__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini"
    r"|\._.*|\.#.*|#.*#|.*~|\..*\.sw[a-p]|.*\.swp",
    re.DOTALL,
)
_NOT_SOURCE = re.compile(r"\..*|node_modules|venv|build", re.DOTALL)


def find_source(path: Path) -> Path:
    """The source folder that a path stands for. Raises `UsageError` if there is none."""
    if path.name == "family.yaml" and path.is_file():
        return path.parent
    if not path.is_dir():
        cause = "it is not a folder" if path.exists() else "there is no such folder"
        help = "name a family's source folder, or start one with `ledger init`"
        raise UsageError(f"cannot read the source {path.as_posix()}: {cause}", help)
    if not (path / "family.yaml").exists() and (path / "source").is_dir():
        return path / "source"
    return path


def read_source(root: Path) -> Source:
    """What cannot be read is a fault in the result, unless it is the folder itself."""
    try:
        os.scandir(root).close()
    except OSError as error:
        raise UsageError(f"cannot read {root.as_posix()}: {error.strerror}") from None
    folders: dict[Path, tuple[Path, list[Finding]]] = {}
    _follow_includes(root, (), folders)
    sources = []
    for real, (folder, faults) in folders.items():
        walk = _Walk(Source(folder.as_posix(), {}), tuple(folders), whole=folder is root)
        walk.visit(folder, "", (real,))
        if faults:
            walk.faults[Source.INCLUDE] = tuple(faults)
        sources.append(replace(walk.source, files=walk.files, faults=walk.faults))
    return replace(sources[0], included=tuple(sources[1:]))


def _follow_includes(
    folder: Path, above: tuple[Path, ...], found: dict[Path, tuple[Path, list[Finding]]]
) -> None:
    real = _real(folder)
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
    """Faults in the file are left for the loader to report."""
    path = folder / "family.yaml"
    try:
        text = decode(path.as_posix(), read_bytes(path, 2**23))
    except LedgerError:
        return
    reading = read_yaml(text, "family")
    for index, name in enumerate((reading.value or {}).get("include", ())):
        yield Ref(name, reading.place.at("include", index).span)


def _locate(folder: Path, name: str) -> Path:
    """From the source or, as `out` is, from its parent. The path is short if that is the same."""
    places = [folder / name.replace("\0", ""), folder / ".." / name.replace("\0", "")]
    place = next((place for place in places if os.path.isdir(place)), places[0])  # noqa: PTH112
    short = Path(os.path.normpath(place))
    return short if _real(short) == _real(place) else place


def _why_not(target: Path, name: str, chain: tuple[Path, ...]) -> str | None:
    real = _real(target)
    repository = next((p for p in (chain[0], *chain[0].parents) if (p / ".git").exists()), None)
    if Path(name).is_absolute():
        return "an absolute path would differ on another machine"
    if repository and not real.is_relative_to(repository):
        return "it is outside this repository"
    if not os.path.isdir(target):  # noqa: PTH112
        return "there is no such folder"
    if real in chain or len(chain) > MAX_DEPTH:
        return "the includes form a loop"
    if not any(os.path.lexists(target / part) for part in (*SHARED_FOLDERS, *_SHARED_FILES)):
        return "it has no blocks, rules, cards or rows to share"
    return None


@dataclass
class _Walk:
    source: Source
    #: The real folders that a link may lead into.
    allowed: tuple[Path, ...]
    #: False for an included folder, of which only what is shared is read.
    whole: bool
    files: dict[str, File] = field(default_factory=dict)
    faults: dict[str, tuple[Finding, ...]] = field(default_factory=dict)
    entries: int = 0
    size: int = 0

    def visit(self, folder: Path, prefix: str, above: tuple[Path, ...]) -> None:
        for path in sorted(folder.iterdir()):
            if not JUNK.fullmatch(path.name) and (prefix or self.is_wanted(path.name)):
                self.entries += 1
                if self.entries > MAX_FILES or self.size > MAX_BYTES:
                    limit = f"{MAX_FILES:,} files and {MAX_BYTES // 2**20:,} MB"
                    raise Refusal(f"{self.source.root} is over the limit of {limit}")
                try:
                    self.take(path, prefix + path.name, above)
                except OSError as error:
                    self.fault(prefix + path.name, f"this cannot be read: {error.strerror}")

    def is_wanted(self, name: str) -> bool:
        if self.whole:
            return not _NOT_SOURCE.fullmatch(name)
        return name in SHARED_FOLDERS or name in _SHARED_FILES

    def take(self, path: Path, name: str, above: tuple[Path, ...]) -> None:
        real = _real(path) if path.is_symlink() else above[-1] / path.name
        if not any(real.is_relative_to(folder) for folder in self.allowed):
            help = "copy the file in, or name its folder under `include` in family.yaml"
            return self.fault(name, "this link leads outside the source", help)
        status = path.stat()
        if not stat.S_ISDIR(status.st_mode):
            return self.read(path, name, status)
        if any(folder.is_relative_to(real) for folder in above):
            return self.fault(name, "this link leads back to a folder that holds it")
        if len(above) > MAX_DEPTH:
            return self.fault(name, f"folders are nested more than {MAX_DEPTH} deep")
        if name in ("family.yaml", "tiers.yaml", *_SHARED_FILES):
            return self.fault(name, "this is a folder, and should be a file")
        return self.visit(path, f"{name}/", (*above, real))

    def read(self, path: Path, name: str, status: os.stat_result) -> None:
        try:
            data = read_bytes(path)
        except LedgerError as error:
            return self.fault(name, error.message)
        self.size += len(data)
        self.files[name] = File(self.source.path_of(name), data, bool(status.st_mode & 0o100))
        return None

    def fault(self, name: str, message: str, help: str | None = None) -> None:
        at = Span(self.source.path_of(name))
        self.faults[name] = (Finding(at, message, help, id="unreadable"),)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))

"""The record of what a family wrote into a folder, which is all that we may replace or remove."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ledger.engine.base.contract import CONTRACT_API, IDENTITY
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, sha256, stays_inside
from ledger.engine.base.wire import json_bytes
from ledger.workspace.output.merges import is_mix_of, merged_commits, sides, versions

FORMAT = 1
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_ENTRY = re.compile(rb'(?m)^( +)("(?:[^"\\\n]|\\.)*"): (\{|".*")')


@dataclass(frozen=True)
class Manifest:
    family: str
    #: Each package's folder, with the hash of each of its files.
    packages: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    #: The hashes of files outside any package: archives and a plugin's manifests.
    files: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return f".ledger-{self.family}.json"

    @property
    def hashes(self) -> dict[str, str]:
        """Every file, by its path in the folder."""
        packed = self.packages.items()
        inside = {path_in(at, name): hash for at, files in packed for name, hash in files.items()}
        return {**inside, **self.files}

    def encode(self) -> bytes:
        record = {"family": self.family, "packages": self.packages, "files": self.files}
        # Git merges changes to two entries only if a line stands between them.
        return json_bytes({"format": FORMAT, **record}).replace(b",\n", b",\n\n")


def path_in(package: str, name: str) -> str:
    """The path in the output of a package's file. The package `.` is the output itself."""
    return name if package == "." else f"{package}/{name}"


def is_as_written(data: bytes, recorded: str | None) -> bool:
    """Whether a file has the recorded hash, but for line endings, which git changes unasked."""
    unix = data.replace(b"\r\n", b"\n")
    return any(sha256(form) == recorded for form in (data, unix, unix.replace(b"\n", b"\r\n")))


def read_manifest(folder: Path, family: str) -> Manifest:
    """A family's manifest in a folder, or else one made from the packages copied there.

    After a merge it lists what either branch wrote, and what git has made of the two.
    """
    path = folder / Manifest(family).name
    if not path.exists():
        return Manifest(family, _self_described(folder.glob("*"), folder, family))
    own, parents = _parse(path), []
    commits = merged_commits(folder)
    for data in versions(folder, path.name, commits):
        with suppress(*_DAMAGE):
            parents.append(_decode(json.loads(data)))
    return _reconciled(folder, own, parents, commits)


def stored_manifest(folder: Path, family: str) -> Manifest | None:
    """The manifest just as its file has it. None if there is no file, or a conflict in it."""
    path = folder / Manifest(family).name
    own = _parse(path) if path.exists() else []
    return own[0] if len(own) == 1 else None


def written_packages(folder: Path) -> dict[str, Mapping[str, str]]:
    """The file hashes of every family's packages, by path. The folder may itself be one."""
    packages = _self_described([folder, *folder.glob("*")], folder, None)
    for path in sorted(folder.glob(".ledger-*.json")):
        if _is_manifest(path):
            packages.update(_reconciled(folder, _parse(path)).packages)
    return dict(sorted(packages.items()))


def written_files(folder: Path) -> dict[str, str]:
    """The hashes of every family's files that lie outside its packages."""
    paths = filter(_is_manifest, sorted(folder.glob(".ledger-*.json")))
    return {name: hash for path in paths for name, hash in _parse(path)[0].files.items()}


def _is_manifest(path: Path) -> bool:
    """Whether it is ours. A user's baseline, say, may have a name like a manifest's."""
    return b'"packages"' in read_bytes(path)


def _parse(path: Path) -> list[Manifest]:
    """The manifest in a file or, if a merge left conflicts in it, that of each side."""
    data = read_bytes(path)
    try:
        if conflicting := sides(data):
            return [_decode(_by_lines(side)) for side in conflicting]
        record = json.loads(data)
        if record["format"] != FORMAT:
            message = (
                f"{path.as_posix()} has format {record['format']}, and this ledger reads {FORMAT}"
            )
            raise UsageError(message, "upgrade judgment-ledger")
        return [_decode(record)]
    except _DAMAGE as error:
        help = "restore it from git, or delete it: a build takes back each package that is current"
        raise UsageError(f"{path.as_posix()} is damaged: {error}", help) from None


def _decode(record: Mapping[str, Any]) -> Manifest:
    manifest = Manifest(record["family"], record["packages"], record["files"])
    _require_inside([*manifest.packages.keys() - {"."}, *manifest.hashes])
    return manifest


def _by_lines(data: bytes) -> dict[str, Any]:
    """One side of a conflict, read by its indents, since its commas and braces may not pair up."""
    levels: list[dict[str, Any]] = [{}]
    for indent, key, value in _ENTRY.findall(data):
        del levels[len(indent) // 2 :]
        if value == b"{":
            levels.append(levels[-1].setdefault(json.loads(key), {}))
        elif len(levels) == len(indent) // 2:
            levels[-1][json.loads(key)] = json.loads(value)
    return levels[0]


def _reconciled(
    folder: Path,
    own: Sequence[Manifest],
    parents: Sequence[Manifest] = (),
    commits: Sequence[str] = (),
) -> Manifest:
    """One manifest from those of a merge. A file that only builds and git have made is ours."""
    if len(own) == 1 and not parents:
        return own[0]
    listed = [manifest.hashes for manifest in (*own, *parents)]

    @cache
    def settled(name: str) -> str | None:
        known = [hashes[name] for hashes in listed if name in hashes]
        recorded = [hashes[name] for hashes in listed[: len(own)] if name in hashes]
        if not (folder / name).is_file():
            return None
        data = read_bytes(folder / name)

        def is_built(version: bytes) -> bool:
            return any(is_as_written(version, hash) for hash in known)

        if hash := next((hash for hash in known if is_as_written(data, hash)), None):
            return hash
        if sides(data) or len(set(recorded)) > 1:
            began_as = [*sides(data), *versions(folder, name, [*commits, ":2", ":3"])]
            if is_mix_of(data, list(filter(is_built, began_as))):
                return sha256(data)
        return next(iter(recorded), None)

    packages: dict[str, dict[str, str]] = {}
    files: dict[str, str] = {}
    for manifest in (*parents, *own):
        is_stored = own == [manifest]
        for at, hashes in (*manifest.packages.items(), (None, manifest.files)):
            for name, stored in hashes.items():
                if hash := settled(path_in(at or ".", name)) or (stored if is_stored else None):
                    (packages.setdefault(at, {}) if at else files)[name] = hash
    return Manifest(own[0].family, packages, files)


def _self_described(
    candidates: Iterable[Path], folder: Path, family: str | None
) -> dict[str, Mapping[str, str]]:
    packages: dict[str, Mapping[str, str]] = {}
    for package in candidates:
        try:
            identity = json.loads(read_bytes(package / IDENTITY))
            hashes = {**identity["files"], IDENTITY: sha256(read_bytes(package / IDENTITY))}
            if identity["home"] == identity["name"]:
                api = read_bytes(package / CONTRACT_API)
                hashes |= {**json.loads(api)["files"], CONTRACT_API: sha256(api)}
            _require_inside(hashes)
        except (UsageError, *_DAMAGE):
            # What cannot say which files are ours is never replaced, and its own gate will refuse.
            if family is None and (package / IDENTITY).exists():
                packages[package.relative_to(folder).as_posix()] = {}
            continue
        if family is None or identity.get("family") == family:
            packages[package.relative_to(folder).as_posix()] = hashes
    return packages


def _require_inside(names: Iterable[str]) -> None:
    for name in names:
        if not stays_inside(name) or not Path(name).parts:
            raise ValueError(f"it lists {name!r}, which is outside its folder")

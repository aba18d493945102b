"""The record of what a family wrote into a folder, which is all that we may replace or remove."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ledger.engine.base.contract import CONTRACT_API, IDENTITY
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, sha256, stays_inside
from ledger.engine.base.wire import json_bytes

FORMAT = 1
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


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
        return json_bytes({"format": FORMAT, **record})


def path_in(package: str, name: str) -> str:
    """The path in the output of a package's file. The package `.` is the output itself."""
    return name if package == "." else f"{package}/{name}"


def is_as_written(data: bytes, recorded: str | None) -> bool:
    """Whether a file has the recorded hash, but for line endings, which git changes unasked."""
    unix = data.replace(b"\r\n", b"\n")
    return any(sha256(form) == recorded for form in (data, unix, unix.replace(b"\n", b"\r\n")))


def read_manifest(folder: Path, family: str) -> Manifest:
    """A family's manifest in a folder, or else one made from the packages copied there."""
    path = folder / Manifest(family).name
    if path.exists():
        return _parse(path)
    return Manifest(family, _self_described(folder.glob("*"), folder, family))


def written_packages(folder: Path) -> dict[str, Mapping[str, str]]:
    """The file hashes of every family's packages, by path. The folder may itself be one."""
    packages = _self_described([folder, *folder.glob("*")], folder, None)
    for path in sorted(folder.glob(".ledger-*.json")):
        if _is_manifest(path):
            packages.update(_parse(path).packages)
    return dict(sorted(packages.items()))


def _is_manifest(path: Path) -> bool:
    """Whether it is ours. A user's baseline, say, may have a name like a manifest's."""
    return b'"packages"' in read_bytes(path)


def _parse(path: Path) -> Manifest:
    help = "delete it and the packages that it lists, then write them again"
    try:
        record = json.loads(read_bytes(path))
        if record["format"] != FORMAT:
            message = (
                f"{path.as_posix()} has format {record['format']}, and this ledger reads {FORMAT}"
            )
            raise UsageError(message, "upgrade judgment-ledger")
        manifest = Manifest(record["family"], record["packages"], record["files"])
        _require_inside([*manifest.packages.keys() - {"."}, *manifest.hashes])
    except _DAMAGE as error:
        raise UsageError(f"{path.as_posix()} is damaged: {error}", help) from None
    return manifest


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

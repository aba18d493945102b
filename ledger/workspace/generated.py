"""Writing what a command generates: a new source, whole or not at all, or one sealed file.

A sealed file may be written again only while nobody has edited it.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import resources
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, sha256, write_atomic
from ledger.engine.package.launcher import LITTER
from ledger.model.files import File
from ledger.workspace.output import write_file

HTML_SEAL = "<!-- written by ledger, sha256 {} -->\n"
YAML_SEAL = "# written by ledger, sha256 {}\n"
_SCHEMAS = ("family", "tiers", "rules", "ledger")


def write_sealed(path: Path, text: str, seal: str, *, force: bool = False) -> None:
    """Write the text, and a last line that holds its hash."""
    if not force:
        require_unedited(path, seal)
    body = text.replace("\r\n", "\n").removesuffix("\n").encode(errors="backslashreplace") + b"\n"
    write_atomic(path, body + seal.format(sha256(body)).encode())


def require_unedited(path: Path, seal: str, remedy: str = "choose another path") -> None:
    """Raise `UsageError` if writing this file would lose someone's work."""
    if path.exists() and not _is_intact(read_bytes(path), seal):
        raise UsageError(
            f"{path.as_posix()} exists, and ledger did not write it as it stands",
            f"{remedy}, or pass --force to replace it",
        )


def _is_intact(data: bytes, seal: str) -> bool:
    data = data.replace(b"\r\n", b"\n")
    body = data[: data.rfind(b"\n", 0, -1) + 1]
    return data == body + seal.format(sha256(body)).encode()


def write_starter(source: Path) -> None:
    """Write the starter, with the schemas that the first line of each YAML file names."""
    files = resources.starter()
    for name in _SCHEMAS:
        file = f"{name}.schema.json"
        files[f".schemas/{file}"] = (resources.SCHEMAS / file).read_bytes()
    write_source(source, {name: File("", data) for name, data in files.items()})


def write_source(source: Path, files: Mapping[str, File]) -> None:
    if os.path.lexists(source) and not (source.is_dir() and _is_empty(source)):
        raise UsageError(f"{source.as_posix()} exists already", "choose another folder")
    try:
        source.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=source.parent, prefix=".ledger-") as stage:
            for name, file in files.items():
                write_file(Path(stage, "source", name), file)
            if source.is_dir():  # The user's own empty folder keeps its mode, and a shell in it.
                for path in list(Path(stage, "source").iterdir()):
                    path.rename(source / path.name)
            else:
                Path(stage, "source").rename(source)
    except OSError as error:
        raise UsageError(f"cannot write {source.as_posix()}: {error.strerror}") from None


def _is_empty(folder: Path) -> bool:
    return all(LITTER.fullmatch(path.name) for path in folder.iterdir())

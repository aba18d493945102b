"""Writing what a command generates: a new source, whole or not at all, or one sealed file.

A sealed file may be written again only while nobody has edited it.
"""

import os
from codecs import BOM_UTF8
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from ruamel.yaml import YAML

from ledger import resources
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_bytes, sha256, write_atomic
from ledger.engine.package.launcher import LITTER
from ledger.model.decisions import LOG_NAME
from ledger.model.files import File
from ledger.workspace.output.update import write_file
from ledger.workspace.source import find_source, read_source

HTML_SEAL = "<!-- written by ledger, sha256 {} -->\n"
YAML_SEAL = "# written by ledger, sha256 {}\n"
_SCHEMAS = ("family", "tiers", "rules", "ledger")


def write_sealed(
    path: Path, text: str, seal: str, *, force: bool = False, verbatim: bool = False
) -> None:
    """Write the text, and a last line that holds its hash. If `verbatim`, it keeps any CRLF."""
    if not force:
        require_unedited(path, seal)
    given = text.removesuffix("\n").encode(errors="backslashreplace") + b"\n"
    body = given.replace(b"\r\n", b"\n")
    write_atomic(path, (given if verbatim else body) + seal.format(sha256(body)).encode())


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


def rules_yaml(rules: Mapping[str, object]) -> str:
    """The text of a `rules.yaml` with these rules."""
    yaml, stream = YAML(pure=True), StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 2**30
    yaml.dump({"format": 1, "rules": rules}, stream)
    return stream.getvalue()


def write_starter(source: Path, model: Path | None = None) -> None:
    """Write the starter or a copy of another source, with the schemas for an editor."""
    files = _copy_of(model) if model else {n: File("", d) for n, d in resources.starter().items()}
    for name in _SCHEMAS:
        file = f"{name}.schema.json"
        files[f".schemas/{file}"] = File("", (resources.SCHEMAS / file).read_bytes())
    write_source(source, files)


def _copy_of(model: Path) -> dict[str, File]:
    """A source's files, less its decision log, which vouches for trials that others ran."""
    read = read_source(find_source(model))
    if not read.has("family.yaml"):
        raise UsageError(f"{read.root} has no family.yaml", "name a family's source folder")
    if read.faults:
        fault = next(iter(read.faults.values()))[0]
        raise UsageError(f"cannot copy {fault.span.path}: {fault.message}", fault.help)
    files = {name: file for name, file in read.files.items() if name != LOG_NAME}
    for name in _SCHEMAS:
        file = files.get(f"{name}.yaml")
        if file and b"yaml-language-server:" not in file.data:
            line = f"# yaml-language-server: $schema=.schemas/{name}.schema.json\n"
            files[f"{name}.yaml"] = File("", line.encode() + file.data.removeprefix(BOM_UTF8))
    return files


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

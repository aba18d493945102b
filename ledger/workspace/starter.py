"""Writing a new source folder, whole or not at all."""

import os
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger import resources
from ledger.engine.base.errors import UsageError
from ledger.model.files import File
from ledger.workspace.output import write_file

_SCHEMAS = ("family", "tiers", "rules", "ledger")


def write_starter(source: Path) -> None:
    """Write the starter, with the schemas that the first line of each YAML file names."""
    files = resources.starter()
    for name in _SCHEMAS:
        file = f"{name}.schema.json"
        files[f".schemas/{file}"] = (resources.SCHEMAS / file).read_bytes()
    write_source(source, {name: File("", data) for name, data in files.items()})


def write_source(source: Path, files: Mapping[str, File]) -> None:
    if os.path.lexists(source) and not (source.is_dir() and not any(source.iterdir())):
        raise UsageError(f"{source.as_posix()} exists already", "choose another folder")
    try:
        source.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=source.parent, prefix=".ledger-") as stage:
            for name, file in files.items():
                write_file(Path(stage, "source", name), file)
            Path(stage, "source").replace(source)
    except OSError as error:
        raise UsageError(f"cannot write {source.as_posix()}: {error.strerror}") from None

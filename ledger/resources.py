"""The data files that ship with the program."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# A wheel maps schemas, families and licence into the package; a checkout has them alongside.
_SHIPPED = PACKAGE if (PACKAGE / "schemas").is_dir() else PACKAGE.parent
SCHEMAS = _SHIPPED / "schemas"


@cache
def schema(name: str) -> Any:
    return json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())


@cache
def families() -> dict[str, Path]:
    """The sources that ship with the program, by the family's name."""
    files = [*_SHIPPED.glob("source/family.yaml"), *_SHIPPED.glob("families/*/family.yaml")]
    return {
        name: file.parent
        for file in sorted(files)
        for name in re.findall(r"(?m)^name: (\S+)", file.read_text("utf-8"))
    }


def main_family() -> str:
    """The name of the family in the project's own `source/`."""
    return next(name for name, folder in families().items() if folder.name == "source")


@cache
def engine_file(path: str) -> bytes:
    return _with_lf(PACKAGE / "engine" / path)


def modules(engine: str, libraries: Iterable[str]) -> dict[str, bytes]:
    """The source of the engine, under the name that it ships with, and of installed libraries."""
    files = dict(_files(PACKAGE / "engine", "*.py", f"{engine}/"))
    for name in libraries:
        files.update(_files(Path(import_module(name).__path__[0]), "*.py", f"{name}/"))
    return files


def licences(projects: Iterable[str]) -> bytes:
    """Our licence and those of installed projects, each under a heading."""
    from importlib.metadata import files

    paths = {"judgment-ledger": _SHIPPED / "LICENSE"}
    for project in projects:
        found = sorted(file for file in files(project) or () if file.name.startswith("LICENSE"))
        paths.update({f"{project}: {file.name}": Path(file.locate()) for file in found})
    return b"\n".join(f"== {name} ==\n\n".encode() + _with_lf(path) for name, path in paths.items())


def starter() -> dict[str, bytes]:
    """The source that `ledger init` writes."""
    return dict(_files(PACKAGE / "starter", "*.*"))


def _files(folder: Path, pattern: str, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob(pattern)):
        yield prefix + path.relative_to(folder).as_posix(), _with_lf(path)


def _with_lf(path: Path) -> bytes:
    """A build gives the same bytes however this program was checked out."""
    return path.read_bytes().replace(b"\r\n", b"\n")

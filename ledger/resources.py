"""The data files that ship with the program."""

import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# A wheel maps the schemas and the licence into the package; a checkout has them alongside.
_SHIPPED = PACKAGE if (PACKAGE / "schemas").is_dir() else PACKAGE.parent
SCHEMAS = _SHIPPED / "schemas"


@cache
def schema(name: str) -> Any:
    return json.loads((SCHEMAS / f"{name}.schema.json").read_bytes())


@cache
def launcher() -> bytes:
    """What ships as each package's `gate.py`."""
    return _with_lf(PACKAGE / "engine" / "package" / "launcher.py")


@cache
def runtime() -> dict[str, bytes]:
    """The engine and the two libraries that it needs, with their licences, as plain files."""
    from importlib.metadata import distribution

    files = dict(_files(PACKAGE / "engine", "*.py", "ledger_engine/"))
    del files["ledger_engine/package/launcher.py"]
    # Every released `gate.py` enters the engine here.
    files["ledger_engine/gate/__init__.py"] = b"from ..package.gate import main\n"
    files["ledger_engine/LICENSE"] = _with_lf(_SHIPPED / "LICENSE")
    for project, module in [("markdown-it-py", "markdown_it"), ("mdurl", "mdurl")]:
        library = distribution(project)
        files.update(_files(Path(str(library.locate_file(module))), "*.py", f"{module}/"))
        licences = [file for file in library.files or () if file.name.startswith("LICENSE")]
        files.update({f"{module}/{file.name}": _with_lf(Path(file.locate())) for file in licences})
    return files


def starter() -> dict[str, bytes]:
    """The source that `ledger init` writes."""
    return dict(_files(PACKAGE / "starter", "*.*"))


def _files(folder: Path, pattern: str, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob(pattern)):
        yield prefix + path.relative_to(folder).as_posix(), _with_lf(path)


def _with_lf(path: Path) -> bytes:
    """A build gives the same bytes however this program was checked out."""
    return path.read_bytes().replace(b"\r\n", b"\n")

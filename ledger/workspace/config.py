"""The project file: `ledger.toml`, or `[tool.ledger]` in `pyproject.toml`."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ledger import resources
from ledger.diagnostics import did_you_mean, nearest
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import read_bytes, read_text
from ledger.engine.base.spans import KeyPath, SourceText

if TYPE_CHECKING:
    from ledger.loader.toml import TomlTable

FILE_NAME = "ledger.toml"
FILE_NAMES = (FILE_NAME, "pyproject.toml")
MAX_BYTES = 2**20
_OUR_TABLE = re.compile(
    rb"""(?:^|[{,])[ \t\[]*["']?(tool["']?\s*\.\s*["']?ledger\b|ledger["']?\s*[.=])""", re.M
)

Setting = Literal["error", "warning", "off"]


class Globs:
    """Globs as `.gitignore` has them, from a folder."""

    def __init__(self, root: Path, globs: Sequence[str]) -> None:
        from pathspec import GitIgnoreSpec

        self._root = os.path.join(os.path.abspath(root), "")  # noqa: PTH100, PTH118
        self._spec = GitIgnoreSpec.from_lines(re.sub(r"^(!?)\./", r"\1/", g) for g in globs)

    def match(self, path: str | Path, *, is_folder: bool = False) -> bool:
        for resolve in (os.path.abspath, os.path.realpath):
            if (whole := resolve(path)).startswith(self._root):
                name = whole.removeprefix(self._root)
                return self._spec.match_file(f"{name}/" if is_folder else name)
        return False


@dataclass(frozen=True)
class Override:
    files: Globs
    levels: Mapping[str, Setting]


@dataclass(frozen=True)
class Config:
    """A project's settings, with paths that hold from the working folder."""

    #: None where the project has no file, and these are the defaults.
    table: TomlTable | None = None
    root: Path = Path()
    exclude: Globs | None = None
    source: Path | None = None
    rules: tuple[Path, ...] = ()
    waivers: bool = False
    levels: Mapping[str, Setting] = field(default_factory=dict)
    overrides: tuple[Override, ...] = ()
    hidden: bool = False
    #: The working folder, from which the file was looked for.
    folder: Path = Path()

    @property
    def name(self) -> str:
        """What to call the project file, whether or not there is one."""
        return self.table.source.path if self.table else FILE_NAME

    @property
    def existing_source(self) -> Path | None:
        """The source that the file names; else `source/`, in the working folder or beside it."""
        usual = (folder / "source" for folder in (self.folder, self.root))
        return self.source or next((s for s in usual if os.path.lexists(s / "family.yaml")), None)

    def rule_origins(
        self, source: Path | None, files: Sequence[Path]
    ) -> tuple[Path | None, list[Path]]:
        """The source and the distinct rules files of a run, given its `--source` and `--rules`."""
        # `--rules` stands alone, unless a source is named as well.
        source = source or (self.source if files else self.existing_source)
        return source, list({os.path.realpath(file): file for file in files or self.rules}.values())

    def settings(self) -> Iterator[tuple[KeyPath, str, Setting]]:
        """Each level that the file sets: where it stands, the id, and the level."""
        yield from ((("levels", id), id, level) for id, level in self.levels.items())
        for number, override in enumerate(self.overrides):
            for id, level in override.levels.items():
                yield ("overrides", number, "levels", id), id, level


def find_config(folder: Path = Path()) -> Config:
    """The settings of the nearest project file at or above a folder."""
    absolute = Path(os.path.abspath(folder))  # noqa: PTH100
    for above in (absolute, *absolute.parents):
        root = above if folder.is_absolute() else Path(os.path.relpath(above))
        for file in (root / name for name in FILE_NAMES):
            if _may_be_ours(file) and (config := read_config(read_text(file, MAX_BYTES))):
                return replace(config, folder=folder)
    return Config(root=folder, folder=folder)


def read_config(text: SourceText) -> Config | None:
    """The settings in a project file, or None for a `pyproject.toml` that has none."""
    # Imported here, since a project without a file should not wait for them.
    from ledger.loader.schema import load_schema
    from ledger.loader.toml import TomlTable

    path = Path(text.path)
    table = TomlTable(text, ("tool", "ledger") if path.name == "pyproject.toml" else ())
    if (values := table.read(load_schema("project"))) is None:
        return None
    root = path.parent
    return Config(
        table,
        root,
        _globs(table, root, values["exclude"], "exclude") if values.get("exclude") else None,
        _source(table, root, values["source"]) if "source" in values else None,
        tuple(_rules_file(table, root, name) for name in values.get("rules", ())),
        values.get("waivers", False),
        values.get("levels", {}),
        tuple(
            Override(_globs(table, root, each["files"], "overrides", n, "files"), each["levels"])
            for n, each in enumerate(values.get("overrides", ()))
        ),
        values.get("hidden", False),
    )


def _may_be_ours(file: Path) -> bool:
    """A `pyproject.toml` that says nothing of us is not ours to fault."""
    if file.name == FILE_NAME:
        return os.path.lexists(file)
    try:
        return bool(_OUR_TABLE.search(read_bytes(file).removeprefix(BOM_UTF8)))
    except LedgerError:
        return False


def _globs(table: TomlTable, root: Path, globs: Sequence[str], *path: Any) -> Globs:
    try:
        return Globs(root, globs)
    except (ValueError, re.error) as error:
        help = "write globs as in .gitignore, with `/` between folders"
        raise table.fault(path, f"cannot read a glob: {error}", help) from None


def _source(table: TomlTable, root: Path, name: str) -> Path:
    bundled = resources.families()
    if os.path.exists(root / name):  # noqa: PTH110
        return root / name
    if name in bundled:
        return bundled[name] if os.path.lexists(name) else Path(name)
    help = did_you_mean(nearest(name, bundled), "give the path from this file's folder")
    raise table.fault(("source",), f"`{name}` is no folder, and no bundled family", help)


def _rules_file(table: TomlTable, root: Path, name: str) -> Path:
    if not os.path.isfile(root / name):  # noqa: PTH113
        help = "give the path from this file's folder"
        raise table.fault(("rules",), f"there is no file `{name}`", help)
    return root / name

"""Finding results on disk, and telling those of this source from all else."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ledger.engine.base.errors import LedgerError, UsageError
from ledger.engine.base.files import read_text
from ledger.engine.base.walker import real_path, walk
from ledger.learning.evidence import Result
from ledger.learning.readers import ResultReader, Unusable
from ledger.model.family import Family

#: What makes a folder that of a run: of a package's gate, of `review` or of `rewrite`.
_RECORDS = ("run.json", "review.json", "rewrite.json")


class LeftOut(NamedTuple):
    path: str
    reason: str


def read_results(paths: Sequence[Path], family: Family) -> tuple[list[Result], list[LeftOut]]:
    """The results that the paths name or hold. Raises `UsageError` if a path does not exist."""
    reader, results, left_out = ResultReader(family), [], []
    files = {real_path(file): file for path in paths for file in _files(path)}
    for file in files.values():
        try:
            results.append(reader.read(file, _load(file)))
        except LedgerError as error:
            reason = error.message.removeprefix(f"cannot read {file.as_posix()}: ")
            left_out.append(LeftOut(file.as_posix(), reason))
    return results, left_out


def _files(path: Path) -> Iterator[Path]:
    """Each file to read. A run folder stands for its record, and an empty one for itself."""
    if not path.exists():
        raise UsageError(f"cannot read {path.as_posix()}: there is no such file or folder")
    if not path.is_dir():
        record = path.with_name("run.json")
        yield record if path.name == "result.json" and record.is_file() else path
        return
    for entry in walk(path):
        if records := [name for name in _RECORDS if name in entry.children]:
            yield from (entry.path / name for name in records)
            if _is_run_folder(entry.path):
                entry.children.clear()
        elif not entry.children:
            yield entry.path


def _is_run_folder(folder: Path) -> bool:
    """Whether all else in it is the run's own. People also save a `review.json` among others."""
    return any((folder / name).is_dir() for name in ("draft", "pages", "prompts", "replies"))


def _load(file: Path) -> object:
    if file.is_dir():
        raise Unusable("it holds no results")
    try:
        return json.loads(read_text(file).text)
    except (ValueError, RecursionError):
        raise Unusable("it is not JSON; save a review or an audit with --format json") from None

"""Why a built file is not current: what a build would change in it, and where that is written."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from ledger.diffs import lines_of, shared_ends
from ledger.engine.base.contract import CONTRACT_API, IDENTITY
from ledger.engine.base.errors import LedgerError
from ledger.engine.base.files import decode, read_text
from ledger.model.package import Package
from ledger.model.source_map import SourceMap
from ledger.workspace.output.manifest import is_as_written, path_in
from ledger.workspace.output.merges import sides
from ledger.workspace.output.update import Update

#: Matching is quadratic at worst, so a longer stretch of changes is shown as one.
_MOST_MATCHED = 2000
#: What follows from the other files, or from the release of `ledger`.
_DERIVED = re.compile(rf"(?:^|/)(?:{IDENTITY}|{CONTRACT_API}|contract/(?:engine|lib)/.*)$")


@dataclass(frozen=True)
class StaleLines:
    """Lines of a built file, and those that a build would put in their place."""

    line: int
    found: tuple[str, ...]
    built: tuple[str, ...]
    #: The file to change, and its line if that is known.
    source: str | None


@dataclass(frozen=True)
class Difference:
    #: Whether it is no longer what a build wrote.
    edited: bool
    source: str | None
    hunks: tuple[StaleLines, ...]


def differences(
    update: Update, packages: Mapping[str, Package], plugin: Package | None
) -> dict[str, Difference]:
    """One for each file that an update would change. `packages` are by folder."""
    maps = {path_in(at, n): m for at, p in packages.items() for n, m in p.source_maps.items()}
    if plugin:
        for name, source_map in plugin.source_maps.items():
            # A build may add to a plugin's JSON.
            if update.output.files.get(name) == plugin.files[name]:
                maps[name] = source_map
    recorded, found = update.recorded.hashes, {}
    for name in (name for name, change in update.changes.items() if change == "changed"):
        path, file = update.folder / name, update.output.files[name]
        data = path.read_bytes() if path.is_file() else b""
        hunks: tuple[StaleLines, ...] = ()
        if not _DERIVED.search(name) and not sides(data):
            with suppress(LedgerError):  # It is not text.
                old, new = read_text(path).text, decode(name, file.data).text
                hunks = tuple(_hunks(old, new, maps.get(name), file.path))
        edited = not is_as_written(data, recorded.get(name))
        found[name] = Difference(edited, file.path or None, hunks)
    return found


def _hunks(old: str, new: str, source_map: SourceMap | None, source: str) -> Iterator[StaleLines]:
    lines = lines_of(new)
    starts = [0, *accumulate(map(len, lines))]
    found = tuple(line.rstrip("\r\n") for line in lines_of(old))
    built = tuple(line.rstrip("\r\n") for line in lines)
    for was, now in _changes(found, built):
        # Lines that a build would drop are placed by the line of text above them.
        above = (n for n in range(now.start - 1, -1, -1) if built[n].strip())
        line = next((n for n in now if built[n].strip()), next(above, 0))
        span = source_map and (
            source_map.literal(starts[line], starts[line] + 1)
            or source_map.computed_from(starts[line], starts[line] + 1)
        )
        place = f"{span.path}:{span.line}" if span else source or None
        yield StaleLines(
            was.start + 1, found[was.start : was.stop], built[now.start : now.stop], place
        )


def _changes(old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[tuple[range, range]]:
    start, end = shared_ends(old, new)
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    if max(len(old), len(new)) > _MOST_MATCHED:
        yield range(start, start + len(old)), range(start, start + len(new))
        return
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield range(start + a, start + b), range(start + c, start + d)

"""The prose of a source. Each file is read once, however many roles include it."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from ledger.engine.base.files import DOCUMENT_SUFFIXES
from ledger.loader.names import Names
from ledger.loader.prose import read_markdown, read_template
from ledger.loader.sheets import Loading
from ledger.loader.waivers import read_waivers
from ledger.model.files import File
from ledger.model.prose import Prose

_PROSE = (*DOCUMENT_SUFFIXES, ".j2")


class ProseFiles:
    def __init__(self, files: Mapping[str, File], names: Names, loading: Loading) -> None:
        self._files = files
        self._names = names
        self._loading = loading
        self._blocks = [path for path in files if path.startswith("blocks/") and _is_prose(path)]
        self._read: dict[str, Prose | None] = {}

    def gather(self, paths: Iterable[str]) -> tuple[Prose, ...]:
        """The prose of some files, and of all that any branch of them includes."""
        pending = [(path, path.endswith(".j2")) for path in paths]
        found: dict[str, Prose | None] = {}
        for path, template in pending:
            if path not in found and (prose := found.setdefault(path, self._open(path, template))):
                pending += self._reached_from(prose)
        return tuple(filter(None, found.values()))

    def everything(self, own: Collection[str]) -> list[Prose]:
        """All prose, less included blocks that no role uses: those may cite another family."""
        for path in self._files:
            is_block = path.startswith("blocks/") and path in own
            if _is_prose(path) and (is_block or path.startswith("references/")):
                self._open(path, template=is_block)
        return list(filter(None, self._read.values()))

    def _reached_from(self, prose: Prose) -> Iterator[tuple[str, bool]]:
        yield from ((path, True) for path in prose.includes)
        for start in prose.computed_includes:
            yield from ((path, True) for path in self._blocks if path.startswith(start))
        if prose.copies:
            yield prose.copies, False

    def _open(self, path: str, template: bool) -> Prose | None:
        if path not in self._read and path in self._files and (template or _is_prose(path)):
            self._read[path] = None
            # What a role only copies may hold any bytes. The checks of skills judge those.
            strict = template or (path.startswith("references/") and path.endswith(".md"))
            if text := (self._loading if strict else Loading()).decode(self._files[path]):
                self._read[path] = (read_template if template else read_markdown)(text, self._names)
                self._loading.waivers += read_waivers(text, template=template)
        return self._read.get(path)


def _is_prose(path: str) -> bool:
    return path.lower().endswith(_PROSE)

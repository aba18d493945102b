"""Which templates use which blocks, in any branch, whether or not a build takes it."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from ledger.engine.base.spans import Span
from ledger.model.family import Family
from ledger.model.places import Prose


class BlockUses:
    """A family's blocks, and the places that name each."""

    def __init__(self, family: Family) -> None:
        #: By path in the source, those of included folders too.
        self.blocks = {name: f for name, f in family.files.items() if name.startswith("blocks/")}
        #: For each block that is in use, the places that name it.
        self.places: dict[str, list[Span]] = defaultdict(list)
        texts = {prose.source.path: prose for prose in family.prose}
        paths = {file.path for file in self.blocks.values()}
        pending = [prose for path, prose in texts.items() if path not in paths]
        for prose in pending:
            for name, span in self._named_in(prose):
                if not self.places[name] and (inner := texts.get(self.blocks[name].path)):
                    pending.append(inner)
                self.places[name].append(span)

    def _named_in(self, prose: Prose) -> Iterator[tuple[str, Span]]:
        for cited in prose.citations:
            name = posixpath.normpath(cited.meant or cited.id)
            if cited.kind == "file" and name in self.blocks:
                yield name, cited.span
        for start in prose.computed_includes:
            yield from ((n, prose.source.line_span()) for n in self.blocks if n.startswith(start))

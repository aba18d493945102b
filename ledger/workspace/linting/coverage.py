"""What the findings of `lint` do not show: what it read, and what else bore on them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ledger.engine.base.terminal import counted


@dataclass
class Coverage:
    #: By path: `source`, `skill` or `file`.
    read: dict[str, str] = field(default_factory=dict)
    #: By the path of a source's baseline, how many findings it left out.
    known: dict[str, int] = field(default_factory=dict)
    #: Whether a check asked for git's history, and a shallow clone had none.
    lacks_history: bool = False

    def notes(self, *, is_clean: bool) -> Iterator[str]:
        """Lines for a person. A clean run says what it read, to show that it looked."""
        if not self.read:
            yield "Nothing was read, since all of it is excluded."
        elif is_clean:
            counts = Counter(self.read.values())
            yield f"Read {', '.join(counted(count, noun) for noun, count in counts.items())}."
        for path, count in self.known.items():
            if count:
                yield f"{path} hides {counted(count, 'known finding')}."
        if self.lacks_history:
            yield (
                "This clone is shallow, so a full one may give other findings. "
                "Run `git fetch --unshallow`, or check out with `fetch-depth: 0`."
            )

"""Everything that a source can cite, and what a name that fits nothing was meant to be."""

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import SequenceMatcher, get_close_matches

from ledger.engine.base.invisible import INVISIBLE
from ledger.engine.base.spans import Extent, SourceText, Span
from ledger.model.places import Citation, Kind, Place

NUMBERED_ID = re.compile(r"[A-Z][A-Z0-9]*-[0-9]+")
#: A guess costs a pass over every name, and after so many the cause is not typos.
MAX_GUESSES = 100

_HIDDEN = re.compile(f"[{INVISIBLE}]")
_TOKEN = re.compile(
    rf"https?://[!-~]+|(?<![A-Za-z0-9])(?<![A-Za-z]-)"
    rf"(?P<id>[A-Z][A-Z0-9{INVISIBLE}]{{0,60}}+[-\u2010\u2011](?>(?:[{INVISIBLE}]*+[0-9])+))(?![A-Za-z])"
)


def bare_ids(text: str) -> Iterator[tuple[str, Extent]]:
    """Each token in the shape of a card's id, as a reader sees it. Addresses hold none."""
    for match in _TOKEN.finditer(text):
        if match["id"]:
            yield re.sub("[\u2010\u2011]", "-", _HIDDEN.sub("", match["id"])), match.span()


def guide_path(typed: str) -> str:
    """The path that `reference()` cites, where `references/` may be left out."""
    path = posixpath.normpath(typed)
    return path if path.startswith(("references/", "/", "../")) else f"references/{path}"


class Names:
    """The ids and paths that a source defines."""

    def __init__(self, known: Mapping[Kind, Collection[str]], claimed: Collection[str]) -> None:
        self._known = {kind: set(names) for kind, names in known.items()}
        # Those that a row names. A typo is likelier to be of one that none does.
        self._claimed = claimed
        numbered: tuple[Kind, ...] = ("judgment", "card")
        self._prefixes = {_prefix(id): kind for kind in numbered for id in known[kind]}
        self._guesses: dict[tuple[str, Kind | None], str | None] = {}

    def kind_of(self, name: str | None) -> Kind | None:
        return next((kind for kind, names in self._known.items() if name in names), None)

    def cite(self, name: str, span: Span, kind: Kind | None = None) -> Citation:
        """A citation of a name, with a guess if it is unknown. With no `kind`, any will do."""
        if kind == "file" or (not kind and ("/" in name or "." in name)):
            kind, name = "file", posixpath.normpath(name)
        kind = kind or self.kind_of(name)
        if kind and name in self._known[kind]:
            return Citation(name, span, kind)
        if not kind and NUMBERED_ID.fullmatch(name):
            kind = self._prefixes.get(_prefix(name))
        meant = self.guess(name, kind)
        return Citation(name, span, kind or self.kind_of(meant) or self._by_shape(name), meant)

    def in_text(self, source: SourceText, text: str, start: int = 0) -> Iterator[Citation]:
        """Bare ids of cards and rows, in a text that stands at an offset of a source."""
        for name, (first, last) in bare_ids(text) if self._prefixes else ():
            if _prefix(name) in self._prefixes:
                yield self.cite(name, source.span(start + first, start + last))

    def in_value(self, source: SourceText, place: Place) -> Iterator[Citation]:
        """Bare ids in every text under a YAML value."""
        for part in place.parts.values():
            yield from self.in_value(source, part)
        if not place.parts:
            yield from self.in_text(source, place.span.text, source.extent(place.span)[0])

    def guess(self, name: str, kind: Kind | None) -> str | None:
        if (name, kind) not in self._guesses and len(self._guesses) < MAX_GUESSES:
            kinds = [kind] if kind else self._known
            names = [known for each in kinds for known in self._known[each]]
            # A folder that is right must not make all its files look alike.
            folder = f"{name.partition('/')[0]}/"
            beside = [known.removeprefix(folder) for known in names if known.startswith(folder)]
            folder = folder if beside else ""
            meant = self._nearest(_HIDDEN.sub("", name.removeprefix(folder)), beside or names)
            self._guesses[name, kind] = meant and folder + meant
        return self._guesses.get((name, kind))

    def _by_shape(self, name: str) -> Kind:
        if not NUMBERED_ID.fullmatch(name):
            return "rule"
        return "card" if self._known["judgment"] else "judgment"

    def _nearest(self, typed: str, names: list[str]) -> str | None:
        typed = typed.casefold()
        by_folded = {name.casefold(): name for name in sorted(names)}

        def likelihood(folded: str) -> tuple[bool, float, bool]:
            ratio = SequenceMatcher(None, typed, folded).ratio()
            return sorted(typed) == sorted(folded), ratio, by_folded[folded] not in self._claimed

        close = get_close_matches(typed[:200], by_folded, n=len(names) + 1, cutoff=0.7)
        return by_folded[max(sorted(close, reverse=True), key=likelihood)] if close else None


def _prefix(name: str) -> str:
    return name.partition("-")[0] if NUMBERED_ID.fullmatch(name) else name

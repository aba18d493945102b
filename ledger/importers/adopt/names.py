"""Names for blocks, from the words that their authors used."""

import re
from collections.abc import Iterable
from itertools import chain, count
from pathlib import PurePosixPath

from ledger.engine.base.files import SKILL_FILE
from ledger.engine.base.spans import SourceText
from ledger.loader.outline import Outline, body_start

_HEADING = re.compile(r"^#{1,6} (.+)", re.MULTILINE)
_LABEL = re.compile(r"[\s>]*(?:[-*+] |\d+[.)] )?\*\*(.{3,80}?)\*\*")
_NUMBERING = re.compile(r"^\W*(?:(?:step|phase|stage|part) )?\d[\w.]*\W+", re.IGNORECASE)
_FILLER = re.compile(
    r"an?|the|this|that|these|is|are|be|of|to|in|on|at|as|by|and|or|for|with|from|it|its|you|your"
)
_LONGEST = 48


class BlockNames:
    def __init__(self) -> None:
        self._used: set[str] = set()

    def of_file(self, path: str) -> str:
        """A name for a shared file: its own, or with its folder's or its role's in front."""
        file = PurePosixPath(path)
        name = re.sub(r"[^\w.-]+", "-", file.name).lstrip(".")
        owners = (_slug(file.parent.name), _slug(file.parts[1]))
        numbered = (f"{number}-{name}" for number in count(2))
        return self._first_free(chain([name], (f"{owner}-{name}" for owner in owners), numbered))

    def of_passage(self, passage: str, source: SourceText, start: int) -> str:
        """A name for a passage, from its heading or bold lead, or its file and first words."""
        own = _HEADING.match(passage) or _LABEL.match(passage)
        above = _HEADING.findall(Outline(source.text, body_start(source.text)).body, 0, start)
        path = PurePosixPath(source.path)
        file = _slug(path.parent.name if path.name == SKILL_FILE else path.stem)
        topic = _slug(own[1] if own else above[-1] if above else "")
        opening = _slug(passage[own.end() if own else 0 :][:200], 3)
        # Above its first heading, a file introduces itself.
        first = topic if above or _HEADING.match(passage) else _joined(file, "intro")
        last = _joined(topic, opening) or "passage"
        numbered = (f"{last}-{number}" for number in count(2))
        stems = filter(None, chain([first, _joined(file, topic), last], numbered))
        return self._first_free(f"{stem}.md" for stem in stems)

    def _first_free(self, names: Iterable[str]) -> str:
        name = next(name for name in names if name.casefold() not in self._used)
        self._used.add(name.casefold())
        return f"blocks/{name}"


def _joined(*slugs: str) -> str:
    return "-".join(dict.fromkeys(word for slug in slugs for word in slug.split("-") if word))


def _slug(text: str, most: int = 5) -> str:
    title = re.sub(r"\(.*?\)|['’]", "", _NUMBERING.sub("", text)).lower()
    words = [word[:16] for word in re.findall(r"[^\W_]+", title) if not _FILLER.fullmatch(word)]
    return "-".join(words[:most])[:_LONGEST].strip("-")

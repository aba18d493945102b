"""Naming blocks for what they hold, in their authors' words."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice, takewhile
from pathlib import PurePosixPath

from ledger.engine.base.files import SKILL_FILE
from ledger.importers.adopt.passages import Passage, Place

#: Of a name, less its suffix.
LONGEST = 44
_MOST_LOOSE = 8
_LABEL = re.compile(r"^[ >]*\*\*(.{3,80}?)\*\*", re.MULTILINE)
_COMMENT = re.compile(r"^[`~].*\n(?:#|//) +(.+)", re.MULTILINE)
_NUMBERING = re.compile(
    r"^\W*(?:(?i:step|phase|stage|part|pass|section) [A-Z]?\d[\w.-]*\W"
    r"|(?:[A-Z]?\d[\d.]*[a-z]?|[IVX]+|[A-Z])(?:[.):]| [—–-]) |\d[\d.]* )\W*"
)
_ASIDE = re.compile(r"[(（].*?[)）]|<!--.*?-->|['’]|\{\{.*?\}\}|\b(?:an?|the)\b")
_SUBTITLE = re.compile(r" [—–-]+ |[:：,，;.] ")
_FILLER = re.compile(
    r"this|that|is|are|be|of|to|in|on|at|as|by|and|or|for|with|from|it|its|if|your?"
)
#: File names and headings that say little without what stands above them.
_PLAIN = re.compile(r"(?:[A-Z]+|index|main|config|package|utils?|types|__init__)(?:\.|$)")
_VAGUE = re.compile(
    r"[a-z]+|(?:(?:output|format|section|markdown|quick|start|reference|common|key|rules|general"
    r"|see|also|related|special|considerations|operational"
    r"|important|notes|steps|next|per|stage|how|to|use|when|it|works|guidelines|entry)(?:-|$))+"
)
_SHELLS = ("bash", "sh", "shell", "zsh")


class BlockNames:
    """Gives out paths under `blocks/`, each once."""

    def __init__(self, used: Iterable[str] = ()) -> None:
        self._used = {name.casefold() for name in used}

    def of_files(self, paths: Sequence[str]) -> dict[str, str]:
        """Names for shared files. Where one role has many, they keep its folders."""
        roles = Counter(path.split("/")[1] for path in paths)
        return {p: self._of_file(p, in_tree=roles[p.split("/")[1]] > _MOST_LOOSE) for p in paths}

    def _of_file(self, path: str, *, in_tree: bool) -> str:
        """A file's own name, with its folder's or its role's in front if that says more."""
        file = PurePosixPath(path)
        name = re.sub(r"[^\w.-]+", "-", file.name).lstrip(".")
        folder, role = slug(file.parent.name), slug(file.parts[1])
        # Installers take any file whose name ends in `skill.md` for a skill.
        is_plain = _PLAIN.match(name)
        name = re.sub(r"(?i)skill(?=\.md$)", "instructions", name)
        prefixes = (folder, _joined(role, folder))
        names = [] if is_plain else [name]
        names += (f"{prefix}-{name}" for prefix in prefixes)
        if in_tree:
            folders = (re.sub(r"[^\w.-]+", "-", part) for part in file.parts[1:-1])
            names.insert(0, "/".join([*folders, name]))
        return self._first_free(chain(names, (f"{role}-{n}-{name}" for n in count(2))))

    def of_passage(self, passage: Passage, title: str) -> str:
        """Its title. A second of that title is told apart by the skills or files that have it."""
        stems = [title, *(_joined(title, owner) for owner in _owners(passage))]
        numbered = (f"{title}-{number}" for number in count(2))
        names = (re.sub("skill$", "skill-use", stem) + ".md" for stem in chain(stems, numbered))
        return self._first_free(names)

    def _first_free(self, names: Iterable[str]) -> str:
        path = next(p for name in names if (p := f"blocks/{name}").casefold() not in self._used)
        self._used.add(path.casefold())
        return path


def title_of(passage: Passage) -> str:
    """What a passage holds: its heading or bold lead, or else where it stands and what it is."""
    key, (page, first) = passage.key, passage.places[0]
    headings = Counter(map(_heading_above, passage.places))
    # A heading that only a few of its places have would mislead.
    usual, places = headings.most_common(1)[0]
    above = usual if places * 2 >= len(passage.places) else ""
    if passage.kind == "section":
        own = slug(key.partition("\n")[0].lstrip("#")) or "section"
        contexts = filter(None, (_common(headings), *islice(_owners(passage), 2)))
        fitting = (name for each in contexts if len(name := _joined(each, own)) <= LONGEST)
        return next(fitting, own) if _VAGUE.fullmatch(own) else own
    topic = above or _common(map(_file_title, passage.places))
    if passage.kind == "code":
        fence = page.keys[first + passage.length - 1]
        topic = (
            slug(comment[1]) if not above and (comment := _COMMENT.match(fence)) else topic or usual
        )
        is_script = slug(fence.partition("\n")[0]) in _SHELLS
        return _joined(topic, "script" if is_script else "example")
    if len(labels := _LABEL.findall(key)) == 1 and _LABEL.match(key) and "-" in slug(labels[0]):
        return slug(labels[0])
    if passage.kind == "body" and topic:
        after = page.units[first + passage.length :][:1]
        is_intro = any(unit.level > page.units[first - 1].level for unit in after)
        return _joined(topic, "intro" if is_intro else "")
    if topic and passage.size > _own_size(passage.places[0]) / 2:
        return topic
    return _joined(topic, slug(key[:200], LONGEST - len(topic))) or "passage"


def slug(text: str, longest: int = LONGEST) -> str:
    """The words that fit, without numbering, asides or a subtitle."""
    title = _ASIDE.sub("", _NUMBERING.sub("", text).lower().replace("++", "pp"))
    head = _SUBTITLE.split(title, maxsplit=1)[0]
    words: list[str] = []
    for word in re.findall(r"[^\W_]+", head if len(head.split()) > 1 else title):
        # Chinese has no spaces, so there one word may be a whole clause.
        kept = word if word.isascii() else word[:16]
        if len("-".join([*words, kept])) > longest:
            break
        words.append(kept)
    while words and _FILLER.fullmatch(words[-1]):
        words.pop()
    return "-".join(words)


def _joined(*slugs: str) -> str:
    return "-".join(dict.fromkeys(word for each in slugs for word in each.split("-") if word))


def _common(titles: Iterable[str]) -> str:
    distinct = set(titles)
    return distinct.pop() if len(distinct) == 1 else ""


def _heading_above(place: Place) -> str:
    page, first = place
    level = page.units[first].level or 7
    above = (at for at in range(first - 1, -1, -1) if 0 < page.units[at].level < level)
    return next((slug(page.keys[at].lstrip("#")) for at in above), "")


def _own_size(place: Place) -> int:
    """The bytes between the headings above and below a place."""
    page, first = place
    sides = range(first, -1, -1), range(first + 1, len(page.units))
    indices = (at for side in sides for at in takewhile(lambda at: not page.units[at].level, side))
    return sum(len(page.keys[at].encode()) for at in indices)


def _file_title(place: Place) -> str:
    path = PurePosixPath(place.page.path)
    if path.name == SKILL_FILE and len(path.parts) == 3:
        return ""
    return slug(path.parent.name if _PLAIN.match(path.name) else path.stem)


def _owners(passage: Passage) -> Iterator[str]:
    roles = sorted({place.page.path.split("/")[1] for place in passage.places})
    yield _common(map(_file_title, passage.places))
    yield slug("-".join(os.path.commonprefix([role.split("-") for role in roles])))  # noqa: RUF071
    yield from map(slug, roles)

"""Vale's regular expressions (regexp2, with Go's syntax too) as Python 3.10's."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

from ledger.engine.rules.matching.patterns import compile_pattern
from ledger.importers.vale.classes import CLASS, ESCAPE, python_class, python_escape
from ledger.importers.vale.definition import Unconvertible

#: How many times a look-behind may repeat what Vale lets it repeat without end.
REACH = 20
_MOST_FORMS = 200
_MAX_DEPTH = 50

_TOKEN = re.compile(
    rf"""(?P<comment>\(\?\#[^)]*\))
    | \(\?(?P<flags>[imsx-]+)\)
    | (?P<opener>\((?:\?(?:[imsx-]*:|<?[=!]|>|P?<\w+>))?)
    | (?P<quantifier>(?:[?*+]|\{{\d+(?:,\d*)?\}})[?+]?)
    | \\Q(?P<quoted>.*?)(?:\\E|$)
    | (?P<escape>{ESCAPE}) | (?P<set>{CLASS}) | (?P<other>.)""",
    re.VERBOSE | re.DOTALL,
)
_COUNTS = {"": "1", "?": "0,1", "*": "0,", "+": "1,"}
_LOOK_BEHIND = ("(?<=", "(?<!")


@dataclass
class _Group:
    opener: str
    branches: list[list[_Item]]


@dataclass
class _Item:
    atom: str | _Group
    quantifier: str = ""


def python_pattern(pattern: str, caveats: list[str]) -> str:
    """A pattern in Python's syntax, with any `caveats` added. Raises `Unconvertible`."""
    translator = _Translator(pattern, caveats)
    translated = translator.written(translator.parse())
    if fault := _fault(translated):
        raise Unconvertible(f"Python cannot compile `{pattern}`: {fault}")
    return translated


class _Translator:
    def __init__(self, pattern: str, caveats: list[str]) -> None:
        self.pattern = pattern
        self.caveats = caveats
        self.tokens = _TOKEN.finditer(pattern)

    def parse(self, depth: int = 0) -> list[list[_Item]]:
        """The branches up to the end of this group."""
        if depth > _MAX_DEPTH:
            raise Unconvertible(f"a pattern nests more than {_MAX_DEPTH} groups")
        branches: list[list[_Item]] = [[]]
        items = branches[0]
        flags: list[str] = []
        for token in self.tokens:
            if token[0] == ")":
                if depth:
                    return branches
                raise Unconvertible(f"`{self.pattern}` closes a group that it did not open")
            if token[0] == "|":
                branches.append(items := [])
                for inherited in flags:
                    items = _under(inherited, items)
            elif token["flags"]:
                # Go's flags hold to the end of the group; Python's need a group of their own.
                flags.append(token["flags"])
                items = _under(token["flags"], items)
            elif token["opener"]:
                items.append(_Item(_Group(self._opener(token[0]), self.parse(depth + 1))))
            elif token["quantifier"] and items and not items[-1].quantifier:
                items[-1].quantifier = token[0]
            else:
                items += map(_Item, _atoms(token))
        if depth:
            raise Unconvertible(f"`{self.pattern}` leaves a group open")
        return branches

    def _opener(self, opener: str) -> str:
        if opener == "(?>":
            self.caveats.append("an atomic group became a plain one")
            return "(?:"
        return re.sub(r"^\(\?<(?=\w)", "(?P<", opener)

    def written(self, branches: Iterable[list[_Item]]) -> str:
        return "|".join("".join(map(self._item, items)) for items in branches)

    def _item(self, item: _Item) -> str:
        atom = item.atom if isinstance(item.atom, str) else self._group(item.atom)
        # Python refuses to repeat a bare anchor.
        if item.quantifier and atom in ("^", "$", r"\A", r"\Z", r"\b", r"\B"):
            atom = f"(?:{atom})"
        greedy = len(item.quantifier) > 1 and item.quantifier.endswith("+")
        return atom + (item.quantifier[:-1] if greedy else item.quantifier)

    def _group(self, group: _Group) -> str:
        body = self.written(group.branches)
        if group.opener not in _LOOK_BEHIND or _has_one_width(body):
            return f"{group.opener}{body})"
        # Python looks behind by a fixed width only, so each width gets a look-behind of its own.
        forms = (form for items in group.branches for form in self._forms(items, leading=True))
        looks = [f"{group.opener}{form})" for form in dict.fromkeys(self._limited(forms))]
        return "".join(looks) if group.opener == "(?<!" else f"(?:{'|'.join(looks)})"

    def _forms(self, items: list[_Item], *, leading: bool = False) -> Iterator[str]:
        """Patterns of one width each that together match what the items do."""
        each = [self._item_forms(item, leading and not index) for index, item in enumerate(items)]
        return map("".join, product(*each))

    def _item_forms(self, item: _Item, leading: bool) -> list[str]:
        atom = item.atom
        forms = [self._item(_Item(atom))]
        if isinstance(atom, _Group) and not _has_one_width(forms[0]):
            opener = atom.opener if atom.opener.endswith(":") else "(?:"
            inner = (form for items in atom.branches for form in self._forms(items))
            forms = [f"{opener}{form})" for form in self._limited(inner)]
        counts = self._counts(item.quantifier, leading)
        if len(forms) == 1:
            return [forms[0] + f"{{{n}}}" if n > 1 else forms[0] * n for n in counts]
        return self._limited("".join(run) for n in counts for run in product(forms, repeat=n))

    def _counts(self, quantifier: str, leading: bool) -> range:
        bounds = _COUNTS.get(quantifier[:1]) or quantifier[1 : quantifier.index("}")]
        least, comma, most = bounds.partition(",")
        # What a look-behind starts with need match only as often as it must.
        if leading or not comma:
            return range(int(least), int(least) + 1)
        if not most or int(most) > int(least) + REACH:
            self.caveats.append(f"a look-behind repeats at most {REACH} times")
            return range(int(least), max(REACH, int(least)) + 1)
        return range(int(least), int(most) + 1)

    def _limited(self, forms: Iterable[str]) -> list[str]:
        kept = list(islice(forms, _MOST_FORMS + 1))
        if len(kept) > _MOST_FORMS:
            raise Unconvertible(
                f"the look-behind in `{self.pattern}` has too many widths for Python"
            )
        return kept


def _under(flags: str, items: list[_Item]) -> list[_Item]:
    """Open a group with these flags at the end of the items, and give its own items."""
    group = _Group(f"(?{flags}:", [[]])
    items.append(_Item(group))
    return group.branches[0]


def _atoms(token: re.Match[str]) -> list[str]:
    if token["escape"]:
        return [python_escape(token[0])]
    if token["set"]:
        return [python_class(token[0])]
    if token["quoted"] is not None:
        return [re.escape(character) for character in token["quoted"]]
    # A brace that starts no count is text in Go, but `{,3}` is a count in Python.
    return [] if token["comment"] else [r"\{" if token[0] == "{" else token[0]]


def _has_one_width(pattern: str) -> bool:
    return not _fault(f"(?<={pattern})")


def _fault(pattern: str) -> str | None:
    try:
        compile_pattern(pattern)
    except re.error as error:
        return error.msg
    except (OverflowError, ValueError) as error:
        return str(error)
    return None

"""A `.vale.ini`, in the dialect that Vale reads: keys may repeat, and a `\\` continues a line."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ledger.engine.base.errors import UsageError
from ledger.engine.base.spans import LINE_BREAK, SourceText

_SECTION = re.compile(r"\[(?P<name>.+)\](?:\s*[#;].*)?")
_KEY = re.compile(r"(?P<key>[^=:\[]+)[=:](?P<value>.*)")
_COMMENT = re.compile(r"(?:^|\s)[#;]")
_QUOTED = re.compile(r"""(["'`]|\""")((?:(?!\1).)*)\1""")


@dataclass
class Section:
    #: Every value that each key was given, in order.
    values: dict[str, list[str]] = field(default_factory=dict)

    def last(self, key: str) -> str:
        return self.values.get(key, [""])[-1]

    def items(self, key: str) -> list[str]:
        """The parts between commas, of all the key's values."""
        parts = (part.strip() for value in self.values.get(key, ()) for part in value.split(","))
        return list(dict.fromkeys(filter(None, parts)))


def read_ini(files: Iterable[SourceText]) -> dict[str, Section]:
    """The sections of some files, read as one. What stands above the first has the name ""."""
    sections = {"": Section()}
    for file in files:
        section = sections[""]
        for number, line in _lines(file):
            if header := _SECTION.fullmatch(line):
                section = sections.setdefault(header["name"].strip(), Section())
            elif pair := _KEY.fullmatch(line):
                section.values.setdefault(pair["key"].strip(), []).append(_value(pair["value"]))
            else:
                raise UsageError(
                    f"{file.path}:{number}: this line is neither `[glob]` nor `Key = value`",
                    "to continue a value, end the line above with a backslash",
                )
    return sections


def _lines(file: SourceText) -> Iterator[tuple[int, str]]:
    """Each line that says something, joined to those that continue it."""
    lines = enumerate(map(str.strip, LINE_BREAK.split(file.text)), 1)
    for number, line in lines:
        if line and line[0] not in "#;":
            parts = [line]
            while parts[-1].endswith("\\"):
                parts[-1:] = parts[-1][:-1], next(lines, (0, ""))[1]
            yield number, "".join(parts)


def _value(text: str) -> str:
    value = _COMMENT.split(text, maxsplit=1)[0].strip()
    quoted = _QUOTED.fullmatch(value)
    return quoted[2] if quoted else value

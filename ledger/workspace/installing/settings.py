"""A host's settings file, edited in place: all but our own entries stays, byte for byte."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ledger.compiler.hooks import family_of
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import read_text, write_atomic
from ledger.engine.base.spans import SourceText
from ledger.loader.json_values import read_json, without_comments

MAX_BYTES = 4 * 2**20

Keys = tuple[str | int, ...]
_BETWEEN = re.compile(r"[\s,:]*")
_LEFT = "mend it, and run this again; nothing was changed"


class _Member(NamedTuple):
    """An item of a list, or a key with its value, by its offsets."""

    key: str | int
    start: int
    value: int
    end: int


class HostSettings:
    """The text of a settings file, and the hooks in it.

    Raises `UsageError` unless the file is missing, empty, or JSON with hooks in their shape.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._read = read_text(path, MAX_BYTES) if path.exists() else SourceText(str(path), "")
        text = self._read.text
        self._newline = "\r\n" if "\r\n" in text else "\n"
        if not without_comments(text).strip():
            lines = [text.rstrip()] if text.strip() else []
            text = self._newline.join([*lines, "{}", ""])
        if fault := read_json(SourceText(path.as_posix(), text), comments=True).fault:
            raise UsageError(f"{fault.span}: {fault.message}", _LEFT)
        self._set(text)
        self._as_read = text
        if not isinstance(self.data, dict) or not isinstance(self.data.get("hooks", {}), dict):
            what = "its `hooks`" if isinstance(self.data, dict) else "it"
            raise UsageError(f"cannot use {path.as_posix()}: {what} is not an object", _LEFT)

    @property
    def has_comments(self) -> bool:
        return self._text != self._bare

    def handlers(self, family: str) -> Iterator[tuple[Keys, dict[str, Any]]]:
        """Each handler of a family, with the keys that lead to it."""
        for event, groups in self.data.get("hooks", {}).items():
            for at, group in enumerate(groups if isinstance(groups, list) else ()):
                handlers = group.get("hooks") if isinstance(group, dict) else None
                for index, handler in enumerate(handlers if isinstance(handlers, list) else ()):
                    if family_of(handler) == family:
                        yield ("hooks", event, at, "hooks", index), handler

    def register(self, family: str, groups: Mapping[str, Mapping[str, Any]]) -> None:
        """Leave the family with one handler for each of these events, and with no other."""
        while stale := self._first_stale(family, groups):
            self._remove_handler(stale)
        present = {keys[1] for keys, _ in self.handlers(family)}
        for event, group in groups.items():
            if event not in present:
                self._add_group(event, group)

    def save(self) -> None:
        """Write it, if it has changed. A file that held nothing but our entries is deleted."""
        if self._text == self._as_read:
            return
        if self._text.strip() == "{}" and not self.path.is_symlink():
            self.path.unlink()
            with suppress(OSError):
                self.path.parent.rmdir()
        else:
            write_atomic(self.path, replace(self._read, text=self._text).encode())

    def _first_stale(self, family: str, groups: Mapping[str, Mapping[str, Any]]) -> Keys | None:
        """A handler that is not wanted. One whose `timeout` the user has changed still is."""
        wanted = {event: group["hooks"][0]["command"] for event, group in groups.items()}
        for keys, handler in self.handlers(family):
            if wanted.pop(str(keys[1]), None) != handler["command"]:
                return keys
        return None

    def _add_group(self, event: str, group: Mapping[str, Any]) -> None:
        if "hooks" not in self.data:
            self._append((), "hooks", {event: [group]})
        elif event not in self.data["hooks"]:
            self._append(("hooks",), event, [group])
        elif isinstance(self.data["hooks"][event], list):
            self._append(("hooks", event), None, group)
        else:
            raise UsageError(f"cannot use {self.path.as_posix()}: `{event}` is not a list", _LEFT)

    def _remove_handler(self, keys: Keys) -> None:
        """Take out a handler, and each thing around it that held nothing else."""
        self._remove(keys)
        group, event, hooks = keys[:3], keys[:2], keys[:1]
        for around, contents in ((group, keys[:4]), (event, event), (hooks, hooks)):
            _, start, _, end = self._member(around)
            if self._members(contents)[1] or self._text[start:end] != self._bare[start:end]:
                break
            self._remove(around)

    def _append(self, keys: Keys, key: str | None, value: object) -> None:
        opening, members, closing = self._members(keys)
        text, newline = self._text, self._newline
        unit = found[1] if (found := re.search(r'\n([ \t]+)"', self._bare)) else "  "
        outer = self._indent_at(opening)
        inner = outer + unit
        written = json.dumps(value, indent=unit, ensure_ascii=False).replace("\n", newline + inner)
        label = f"{json.dumps(key)}: " if key else ""
        # Behind any comment on the last member, whose comma must stand before that comment.
        last = members[-1].end if members else opening + 1
        end = len(text[:closing].rstrip())
        gap = text[end:closing] if members or "\n" in text[end:closing] else newline + outer
        comma = "," if members else ""
        added = f"{comma}{text[last:end]}{newline}{inner}{label}{written}{gap}"
        self._set(text[:last] + added + text[closing:])

    def _remove(self, keys: Keys) -> None:
        opening, members, closing = self._members(keys[:-1])
        member, text = self._member(keys), self._text
        start, end = len(text[: member.start].rstrip()), member.end
        follows_comment = without_comments(text[:start] + "x").endswith(" ")
        if follows_comment and not re.match(r"[ \t,]*\r?\n", text[end:]):
            start = member.start  # The line break ends that comment.
        if len(members) > 1:
            is_last = member == members[-1]
            comma = self._bare.index(",", members[-2].end if is_last else end)
            text = text[:comma] + "\0" + text[comma + 1 :]
        elif not (text[opening + 1 : start] + text[end:closing]).strip():
            start, end = opening + 1, closing
        self._set((text[:start] + text[end:]).replace("\0", ""))

    def _member(self, keys: Keys) -> _Member:
        """What the keys lead to. Of a key that is given twice, the last counts."""
        return [member for member in self._members(keys[:-1])[1] if member.key == keys[-1]][-1]

    def _members(self, keys: Keys) -> tuple[int, list[_Member], int]:
        """Where a list or an object opens, what it holds, and where it closes."""
        bare, decode = self._bare, json.JSONDecoder(parse_int=str).raw_decode
        opening = self._member(keys).value if keys else self._skip(0)
        members: list[_Member] = []
        at = self._skip(opening + 1)
        while bare[at] not in "]}":
            key, after = decode(bare, at) if bare[opening] == "{" else (len(members), at)
            value = self._skip(after)
            members.append(_Member(key, at, value, decode(bare, value)[1]))
            at = self._skip(members[-1].end)
        return opening, members, at

    def _skip(self, at: int) -> int:
        between = _BETWEEN.match(self._bare, at)
        return between.end() if between else at

    def _indent_at(self, at: int) -> str:
        line = self._text[self._text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip())]

    def _set(self, text: str) -> None:
        self._text, self._bare = text, without_comments(text)
        self.data: Any = json.loads(self._bare, parse_int=str)

"""Reading TOML by a schema, and naming the line of what is wrong."""

import re
import tomllib
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import UsageError
from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import KeyPath, SourceText
from ledger.loader.schema import Schema

_TYPES = {
    "object": (dict, "a table"),
    "array": (list, "a list"),
    "string": (str, "text in quotes"),
    "boolean": (bool, "true or false, without quotes"),
}
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_PASTED = re.compile("[\xa0\u202f\u3000“”‘’]")
_MOST_TRIES = 200


class TomlError(UsageError):
    """A fault at a line of a TOML file."""

    def __init__(self, source: SourceText, line: int, cause: str, help: str | None = None) -> None:
        super().__init__(f"{source.path}:{line}: {cause}", help)
        self.finding = Finding(source.line_span(line), cause, help, id="schema")


@dataclass(frozen=True)
class TomlTable:
    """One table of a TOML file: the whole of it, or that under the keys `prefix`."""

    source: SourceText
    prefix: KeyPath = ()

    def read(self, schema: Schema) -> dict[str, Any] | None:
        """The table, or None if the file lacks it. Raises `TomlError` at the first fault."""
        try:
            value = reduce(getitem, self.prefix, _parse(self.source))
        except (KeyError, TypeError):
            return None
        return dict(self._valid(value, schema, ()))

    def fault(self, path: KeyPath, message: str, help: str | None = None) -> TomlError:
        """An error that names the file, and the line of the last key on the path."""
        return TomlError(self.source, self._line(*self.prefix, *path), message, help)

    def _valid(self, value: Any, schema: Schema, path: KeyPath) -> Any:
        name = next((f"`{key}`" for key in reversed(self.prefix + path) if type(key) is str), "")
        if schema.choices and isinstance(value, str):
            value = value.lower()
        if isinstance(value, str) and {"array", "string"} <= set(schema.types):
            value = [value]
        wanted = _TYPES[schema.types[0]] if schema.types and not schema.choices else None
        if wanted and not isinstance(value, wanted[0]):
            subject = f"each item of {name}" if path and isinstance(path[-1], int) else name
            raise self.fault(path, f"{subject} must be {wanted[1]}", schema.description)
        if complaint := schema.complaint(value):
            meant = nearest(str(value), schema.choices)
            raise self.fault(path, f"{name} {complaint}", did_you_mean(meant, schema.description))
        if isinstance(value, list):
            return [self._valid(item, schema.item, (*path, n)) for n, item in enumerate(value)]
        if isinstance(value, dict):
            self._require_keys(value, schema, path)
            return {k: self._valid(v, schema.value(k), (*path, k)) for k, v in value.items()}
        return value

    def _require_keys(self, table: dict[str, Any], schema: Schema, path: KeyPath) -> None:
        for key in table if schema.closed else ():
            if key not in schema.keys:
                others = f"the keys here are {listed(schema.keys)}"
                help = did_you_mean(nearest(key, schema.keys), others)
                raise self.fault((*path, key), f"unknown key `{key}`", help)
        if missing := [key for key in schema.required if key not in table]:
            raise self.fault((*path, *list(table)[:1]), f"this table lacks {listed(missing)}")

    def _line(self, *path: str | int) -> int:
        """`tomllib` keeps no positions, so this finds the spelling whose change renames the key."""
        text = self.source.text
        while path and isinstance(path[-1], int):
            path = path[:-1]
        if not path:
            return 1
        *parents, key = path
        spellings = list(re.finditer(rf"(?<![\w-]){re.escape(str(key))}(?![\w-])", text))
        for at in (match.start() for match in spellings[:_MOST_TRIES]):
            with suppress(tomllib.TOMLDecodeError, LookupError, TypeError):
                edited: Any = tomllib.loads(f"{text[:at]}_{text[at:]}")
                if f"_{key}" in reduce(getitem, parents, edited):
                    return self.source.span(at, at).line
        return self._line(*parents)


def _parse(source: SourceText) -> Any:
    try:
        return tomllib.loads(source.text)
    except RecursionError:
        raise TomlError(source, 1, "its values are nested too deeply") from None
    except ValueError as error:
        position = _POSITION.search(str(error))
        line = (position and position[1]) or source.text.rstrip().count("\n") + 1
        message = f"this is not valid TOML: {_POSITION.sub('', str(error))}"
        help = 'write each setting once, as in `key = "text"` or `key = ["one", "two"]`'
        if pasted := _PASTED.search(source.line_span(int(line)).text):
            help = f"this line has a {unicodedata.name(pasted[0]).lower()}; type a plain one"
        raise TomlError(source, int(line), message, help) from None

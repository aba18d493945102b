"""The one spelling of JSON that we print and store, and the way back to records."""

import json
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

_Record = TypeVar("_Record")


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def print_json(value: object) -> None:
    print(as_json(value), end="")


def show(form: str, data: object, *lines: str) -> None:
    """A command's result, in the `--format` that was asked for. The lines must be printable."""
    print(as_json(data) if form == "json" else "\n".join(lines) + "\n", end="")


def json_bytes(value: object) -> bytes:
    return encoded(as_json(value))


def encoded(text: str) -> bytes:
    """The text in UTF-8, though it may quote a file's name that holds other bytes."""
    return text.encode(errors="backslashreplace")


def from_json(record: type[_Record], data: object) -> _Record:
    """The inverse of `asdict`: JSON's objects become records again, and its lists tuples."""
    return cast(_Record, _reader(cast(Hashable, record))(data))


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, type) and is_dataclass(kind):
        fields = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda data: kind(**{k: fields[k](v) for k, v in data.items() if k != "format"})
    if origin in (tuple, list):
        return lambda items: origin(map(_reader(parts[0]), items))
    if origin is UnionType and is_dataclass(parts[0]):
        return lambda data: data and _reader(parts[0])(data)
    return lambda value: value

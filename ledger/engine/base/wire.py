"""The one spelling of JSON that we print and store."""

import json


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def print_json(value: object) -> None:
    print(as_json(value), end="")


def show(form: str, data: object, *lines: str) -> None:
    """A command's result, in the `--format` that was asked for. The lines must be printable."""
    print(as_json(data) if form == "json" else "\n".join(lines) + "\n", end="")


def json_bytes(value: object) -> bytes:
    # A file's name may hold bytes that are not UTF-8.
    return as_json(value).encode(errors="backslashreplace")

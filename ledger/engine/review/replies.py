"""The JSON that a model is asked for, and reading it out of the reply."""

import json
import re
from typing import Any

from ..base.errors import Rejection

_FENCE = re.compile(r"^[ \t]*(?:`{3,}|~{3,})[ \t]*\w*|(?:`{3}|~{3})[ \t\r]*$", re.MULTILINE)


def parse_json(text: str) -> object:
    """The JSON that a model wrote, bare or in one code fence. Raises `Rejection` otherwise."""
    body = text.removeprefix("\ufeff").strip()
    fences = list(_FENCE.finditer(body))
    if len(fences) > 1 and not body.startswith(("{", "[")):
        body = body[fences[0].end() : fences[-1].start()].rstrip("`~")
    try:
        # Models often leave a quoted line break unescaped, which is not ambiguous.
        value: object = json.loads(body, strict=False, object_pairs_hook=_unambiguous)
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise Rejection("the JSON holds half of a surrogate pair") from None
    except RecursionError:
        raise Rejection("the JSON is nested too deeply") from None
    except ValueError as error:
        raise Rejection(f"this is not JSON: {error}") from None
    return value


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    for key, value in pairs:
        if found[key] is not value and found[key] != value:
            raise Rejection(f"the JSON gives {json.dumps(key[:80])} two values")
    return found


def object_in(text: str) -> dict[str, Any]:
    """The JSON object that a model wrote. Empty if there is none."""
    try:
        value = parse_json(text)
    except Rejection:
        return {}
    return value if isinstance(value, dict) else {}


def object_schema(properties: dict[str, Any]) -> dict[str, Any]:
    """The schema of an object with exactly these keys, as structured outputs want it."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}

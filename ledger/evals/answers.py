"""Reading what a model answered."""

from typing import Any

from ledger.engine.base.errors import Rejection
from ledger.engine.review.markup import parse_json


def object_in(text: str) -> dict[str, Any]:
    """The JSON object in an answer. Empty if there is none."""
    try:
        value = parse_json(text)
    except Rejection:
        return {}
    return value if isinstance(value, dict) else {}


def object_of(properties: dict[str, Any]) -> dict[str, Any]:
    """The schema of an object with exactly these keys, as structured outputs want it."""
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}

"""A value in frontmatter or in JSON, with its place."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from ledger.engine.base.spans import Span

# The kinds of value, as a message calls them.
TEXT = "text"
NUMBER = "a number"
TRUTH = "a truth value"
EMPTY = "empty"
LIST = "a list"
MAPPING = "a mapping"


@dataclass(frozen=True)
class Value:
    """A scalar, a list or a mapping, with the place of its key."""

    kind: str
    span: Span
    key: Span
    text: str = ""
    #: Whether it is a scalar without quotes or a block mark.
    plain: bool = False
    #: A mapping's values by key, or a list's by position.
    parts: Mapping[str, Value] = field(default_factory=dict)


def quoted(text: str) -> str:
    """The text as YAML and JSON both read it back."""
    return json.dumps(text, ensure_ascii=False)

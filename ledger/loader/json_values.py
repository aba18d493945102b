"""JSON as values that know their places, in the shape that frontmatter has."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.engine.base.findings import Finding
from ledger.engine.base.spans import SourceText, Span
from ledger.loader.outline import blanked
from ledger.loader.values import EMPTY, LIST, MAPPING, NUMBER, TEXT, TRUTH, Value

MAX_DEPTH = 50

_STRING = r'"(?>(?:[^"\\]++|\\.)*)"'
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}]|[^\s,:\[\]{{}}"]+')
_COMMENT = re.compile(rf"{_STRING}|(//.*|/\*(?s:.*?)(?:\*/|\Z))")
_WORDS = {"true": TRUTH, "false": TRUTH, "null": EMPTY}


class Json(NamedTuple):
    """A file of JSON as it was read."""

    #: None where there is a fault.
    root: Value | None
    fault: Finding | None = None


def without_comments(text: str) -> str:
    """The text with blanks for its comments, so that all else keeps its place."""
    return blanked(text, (found.span() for found in _COMMENT.finditer(text) if found[1]))


def read_json(source: SourceText, *, comments: bool = False) -> Json:
    text = without_comments(source.text) if comments else source.text
    try:
        json.loads(text, parse_int=str)
        tokens = _TOKEN.finditer(text)
        return Json(_value(source, next(tokens), tokens, source.span(0, 0), 0))
    except json.JSONDecodeError as error:
        return Json(None, _fault(source, error))
    except RecursionError:
        message = f"values are nested past the limit of {MAX_DEPTH} levels"
        return Json(None, Finding(source.span(0, 0), message, "flatten them"))


def _value(
    source: SourceText, first: re.Match[str], rest: Iterator[re.Match[str]], key: Span, depth: int
) -> Value:
    """A value of valid JSON. The span of a list or a mapping is its opening bracket."""
    if depth > MAX_DEPTH:
        raise RecursionError
    span = source.span(*first.span())
    if first[0].startswith('"'):
        return Value(TEXT, span, key, _text(first[0]))
    if first[0] not in ("[", "{"):
        return Value(_WORDS.get(first[0], NUMBER), span, key, first[0])
    parts: dict[str, Value] = {}
    while (token := next(rest))[0] not in ("]", "}"):
        if first[0] == "[":
            parts[str(len(parts))] = _value(source, token, rest, key, depth + 1)
        else:
            at = source.span(*token.span())
            parts[_text(token[0])] = _value(source, next(rest), rest, at, depth + 1)
    return Value(LIST if first[0] == "[" else MAPPING, span, key, parts=parts)


def _text(token: str) -> str:
    # An escape may be half of a character, which could not be printed.
    return str(json.loads(token)).encode(errors="replace").decode()


def _fault(source: SourceText, error: json.JSONDecodeError) -> Finding:
    at, text = error.pos, error.doc
    before = text[:at].rstrip()
    if before.endswith(",") and text[at : at + 1] in ("]", "}"):
        at = len(before) - 1
    if re.match(r",\s*[\]}]", text[at:]):
        return Finding(source.span(at, at + 1), "JSON allows no last comma", "delete it", "")
    span = source.span(at, min(at + 1, len(text)))
    if text.startswith(("//", "/*"), at):
        return Finding(span, "JSON allows no comments", "delete it")
    cause = error.msg.removesuffix(" at") if text.strip() else "it is empty"
    return Finding(span, f"this is not JSON ({cause[0].lower()}{cause[1:]})")

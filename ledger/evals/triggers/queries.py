"""Reading labelled queries, from JSON or JSON Lines."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft202012Validator

from ledger.diagnostics import did_you_mean, listed, nearest
from ledger.engine.base.errors import UsageError
from ledger.engine.base.files import sha256
from ledger.engine.base.spans import SourceText
from ledger.evals.triggers.catalogue import Catalogue
from ledger.resources import schema

_BETWEEN_VALUES = re.compile(r"(?>(?:[\s,\ufeff]|(?:#|//)[^\r\n]*)*)")
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_SHAPE = 'write each as {"query": "...", "should_trigger": true, "skill": "NAME"}'


@dataclass(frozen=True)
class Query:
    text: str
    should_trigger: bool
    #: The skill that the label is about. None says that no skill at all should fire.
    skill: str | None


def read_queries(source: SourceText, catalogue: Catalogue) -> list[Query]:
    shape = schema("queries")["items"]
    validator = Draft202012Validator(shape)
    names = {offer.folder_name.casefold(): name for name, offer in catalogue.offers.items()}
    names |= {name.casefold(): name for name in catalogue.offers}
    queries = []
    for where, item in _items(source):
        fields = _tidied(item, shape["properties"]) if isinstance(item, dict) else item
        if fault := next(validator.iter_errors(fields), None):
            key = fault.path[0] if fault.path else None
            wanted = key and f"`{key}` must be {shape['properties'][key]['description']}"
            raise UsageError(f"{where}: {wanted or fault.message[-200:]}", _SHAPE)
        named = (fields.get("skill") or "").strip()
        skill = names.get(named.casefold()) if named else _only_skill(catalogue)
        if not skill and (named or fields["should_trigger"]):
            raise _no_such_skill(where, named, catalogue)
        queries.append(Query(fields["query"], fields["should_trigger"], skill))
    if not queries:
        raise UsageError(f"{source.path} holds no queries", _SHAPE)
    return queries


def held_out(queries: Sequence[Query], share: float) -> frozenset[str]:
    """The texts to hold out: that share of those that should fire a skill, and of the rest.

    They are drawn by their hashes, so the order of the file does not matter, and a new query
    moves at most one other across.
    """
    firing = {query.text for query in queries if query.should_trigger}
    others = {query.text for query in queries} - firing
    held = frozenset(
        text
        for group in (firing, others)
        for text in sorted(group, key=_draw)[: round(share * len(group))]
    )
    if share and len(held) in (0, total := len(firing | others)):
        message = f"holding out {share:.0%} of {total:,} leaves no query on one side"
        raise UsageError(message, "add queries, or give a share nearer to 0.5")
    return held


def _draw(text: str) -> str:
    return sha256(ascii(text).encode())


def _items(source: SourceText) -> Iterator[tuple[str, Any]]:
    for offset, value in _values(source):
        if isinstance(value, dict) and "query" not in value:
            lists = [part for part in value.values() if isinstance(part, list)]
            value = lists[0] if len(lists) == 1 else value  # noqa: PLW2901
        if isinstance(value, list):
            yield from ((f"{source.path}, query {n}", item) for n, item in enumerate(value, 1))
        else:
            yield f"{source.path}:{source.span(offset, offset).line}", value


def _values(source: SourceText) -> Iterator[tuple[int, object]]:
    """One JSON value after another, which covers both formats."""
    decoder, text, end = json.JSONDecoder(strict=False), source.text, 0
    while (gap := _BETWEEN_VALUES.match(text, end)) and gap.end() < len(text):
        try:
            value, end = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            at = source.span(error.pos, error.pos)
            raise UsageError(f"{at}: this is not JSON: {error.msg}", _SHAPE) from None
        except (RecursionError, ValueError):
            raise UsageError(f"{source.path} has a value too deep or long to read") from None
        yield gap.end(), value


def _tidied(item: Mapping[str, Any], keys: Mapping[str, Any]) -> dict[str, Any]:
    """Keys in any spelling of case and separators, and truth as a spreadsheet exports it."""
    known = {key.replace("_", ""): key for key in keys}
    fields = {known.get(re.sub(r"[\W_]", "", key.lower()), key): item[key] for key in item}
    if (truth := str(fields.get("should_trigger")).strip().lower()) in _TRUTHS:
        fields["should_trigger"] = _TRUTHS[truth]
    return fields


def _only_skill(catalogue: Catalogue) -> str | None:
    return next(iter(catalogue.offers)) if len(catalogue.offers) == 1 else None


def _no_such_skill(where: str, name: str, catalogue: Catalogue) -> UsageError:
    for path, why in catalogue.skipped.items():
        if path.name == name:
            return UsageError(f"{where}: `{name}` can never fire: {why}", "run `ledger lint` on it")
    some = listed([*catalogue.offers][:3], "or")
    hint = did_you_mean(nearest(name, catalogue.offers), f"such as {some}")
    if name:
        return UsageError(f"{where}: the folder has no skill `{name}`", hint)
    return UsageError(f"{where}: the folder holds several skills, so name one in `skill`", hint)
